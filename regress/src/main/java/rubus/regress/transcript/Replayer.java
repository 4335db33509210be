package rubus.regress.transcript;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.regress.client.Client;
import rubus.regress.client.Endpoint;
import rubus.regress.client.Polling;
import rubus.regress.client.Reply;
import rubus.regress.process.Programs;
import rubus.regress.transcript.Transcript.Step;

/// Runs the steps of a transcript against a server, going on after a step that fails.
public final class Replayer implements AutoCloseable {
    /// Statistics may lag by this much.
    private static final Duration EVENTUALLY = Duration.ofSeconds(5);
    private static final String OBSERVER = "";

    /// Each item names a step by its line, and says what was wrong or why it was not run.
    public record Report(List<String> failures, List<String> skipped) {}

    private final Transcript transcript;
    private final Endpoint server;
    private final Path dataDirectory;
    private final Map<String, Client> clients = new HashMap<>();
    private final Report report = new Report(new ArrayList<>(), new ArrayList<>());
    private Captures captures = Captures.NONE;

    private Replayer(Transcript transcript, Endpoint server, Path dataDirectory) {
        this.transcript = transcript;
        this.server = server;
        this.dataDirectory = dataDirectory;
    }

    public static Report replay(Transcript transcript, Endpoint server, Path dataDirectory)
            throws IOException, SQLException {
        try (Replayer replayer = new Replayer(transcript, server, dataDirectory)) {
            for (Step step : transcript.steps()) {
                replayer.run(step);
            }
            return replayer.report;
        }
    }

    @Override
    public void close() {
        clients.values().forEach(Client::close);
    }

    private void run(Step step) throws IOException, SQLException {
        switch (step.action()) {
            case Transcript.Query query -> runQuery(step, query);
            case Transcript.Resume resume ->
                expect(step, client(resume.connection()).resume());
            case Transcript.PsqlCommand command -> runPsql(step, command);
            case Transcript.Check check -> runCheck(step, check);
            case Transcript.ListFiles list -> expect(step, List.of(listFiles(captures.substitute(list.glob()))));
            case Transcript.Tail tail -> {
                byte[] bytes = Files.readAllBytes(dataDirectory.resolve(captures.substitute(tail.path())));
                String hex = HexFormat.ofDelimiter(" ")
                        .formatHex(bytes, Math.max(bytes.length - tail.bytes(), 0), bytes.length);
                conclude(step, captures.matchAll(step.expected(), List.of(hex)), hex);
            }
        }
    }

    private void runQuery(Step step, Transcript.Query query) throws SQLException {
        Client client = client(query.connection());
        String sql = captures.substitute(query.sql());
        if (step.expected().equals(List.of("(waits)"))) {
            if (!client.startWaiting(sql, client(OBSERVER))) {
                fail(step, "no wait for a lock");
            }
            return;
        }
        List<List<Reply>> answers = new ArrayList<>();
        Polling.until(query.eventually() ? EVENTUALLY : Duration.ZERO, () -> {
            answers.add(client.execute(sql));
            return Expectation.match(step.expected(), answers.getLast(), captures)
                    .isPresent();
        });
        expect(step, answers.getLast());
    }

    private void runPsql(Step step, Transcript.PsqlCommand command) throws IOException {
        Optional<Path> psql = Programs.find("psql");
        if (psql.isEmpty()) {
            report.skipped.add("line " + step.line() + " needs psql");
            return;
        }
        String output = Programs.run(
                List.of(psql.get().toString(), "--no-psqlrc", "--command", captures.substitute(command.command())),
                server.environment(transcript.utilitySegments().get(command.connection())));
        conclude(
                step,
                ExpectedTable.findLines(
                        collapse(step.expected()), collapse(output.lines().toList()), captures),
                output);
    }

    private void runCheck(Step step, Transcript.Check check) {
        String left = captures.substitute(check.left());
        String right = captures.substitute(check.right());
        if (!(left + right).matches("\\d+")
                || !holds(check.operator(), new BigDecimal(left).compareTo(new BigDecimal(right)))) {
            fail(step, left + " and " + right);
        }
    }

    private static boolean holds(String operator, int order) {
        return switch (operator) {
            case "<" -> order < 0;
            case "<=" -> order <= 0;
            case "!=" -> order != 0;
            case ">=" -> order >= 0;
            case ">" -> order > 0;
            default -> throw new IllegalArgumentException("unknown comparison " + operator);
        };
    }

    private Reply.Rows listFiles(String glob) throws IOException {
        PathMatcher matcher = dataDirectory.getFileSystem().getPathMatcher("glob:" + glob);
        List<List<@Nullable String>> rows = new ArrayList<>();
        try (Stream<Path> files = Files.walk(dataDirectory)) {
            for (Path file : files.filter(path -> matcher.matches(dataDirectory.relativize(path)))
                    .sorted()
                    .toList()) {
                rows.add(Arrays.asList(file.getFileName().toString(), Long.toString(Files.size(file))));
            }
        }
        return new Reply.Rows(List.of(new Reply.Column("name", 0, -1), new Reply.Column("size", 0, -1)), rows);
    }

    private static List<String> collapse(List<String> lines) {
        return lines.stream().map(line -> line.strip().replaceAll(" +", " ")).toList();
    }

    private void expect(Step step, List<Reply> replies) {
        conclude(step, Expectation.match(step.expected(), replies, captures), Expectation.describe(replies));
    }

    private void conclude(Step step, Optional<Captures> matched, String actual) {
        matched.ifPresentOrElse(next -> captures = next, () -> fail(step, actual));
    }

    private void fail(Step step, String actual) {
        String expected = captures.substitute(String.join("\n", step.expected()));
        report.failures.add(
                "line %d: %s%nexpected:%n%s%nactual:%n%s%n".formatted(step.line(), step.action(), expected, actual));
    }

    private Client client(String name) throws SQLException {
        Client client = clients.get(name);
        if (client == null) {
            Integer segment = transcript.utilitySegments().get(name);
            client = new Client(segment == null ? server.connect() : server.connectToSegment(segment));
            clients.put(name, client);
        }
        return client;
    }
}
