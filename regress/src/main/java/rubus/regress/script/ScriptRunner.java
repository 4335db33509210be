package rubus.regress.script;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;
import rubus.regress.client.Client;
import rubus.regress.client.Endpoint;
import rubus.regress.client.Reply;

/// Runs a script and writes down each statement with its answer, a paragraph each.
///
/// Rows follow a line of their columns' names, types and any typmods. NULL is `\N`.
public final class ScriptRunner implements AutoCloseable {
    public static final String PARAGRAPH_BREAK = "\n\n";

    private static final int FIRST_USER_OID = 16384;

    private final Script script;
    private final Endpoint server;
    private final Map<String, Client> sessions = new HashMap<>();

    private ScriptRunner(Script script, Endpoint server) {
        this.script = script;
        this.server = server;
    }

    public static String run(Script script, Endpoint server) throws IOException, SQLException {
        try (ScriptRunner runner = new ScriptRunner(script, server)) {
            runner.session("").query("CREATE SCHEMA " + script.schema());
            StringJoiner output = new StringJoiner(PARAGRAPH_BREAK, "", "\n");
            for (Script.Step step : script.steps()) {
                output.add(step.text() + "\n" + runner.answer(step));
            }
            return output.toString();
        }
    }

    @Override
    public void close() {
        sessions.values().forEach(Client::close);
    }

    private String answer(Script.Step step) throws IOException, SQLException {
        Client client = session(step.session());
        List<Reply> replies;
        if (step.waits()) {
            return client.startWaiting(step.sql(), session("")) ? Script.WAITS : "(does not wait)";
        } else if (step.sql().equals(Script.RESUMES)) {
            replies = client.resume();
        } else if (step.copyData() != null || step.sql().contains("TO STDOUT")) {
            replies = client.copy(step.sql(), step.copyData());
        } else {
            replies = client.execute(step.sql());
        }
        return replies.stream()
                .flatMap(ScriptRunner::lines)
                .map(line -> ("  " + line).replace("\n", "\\n"))
                .collect(joining("\n"));
    }

    private Client session(String name) throws SQLException {
        Client client = sessions.get(name);
        if (client == null) {
            client = new Client(server.connect());
            sessions.put(name, client);
            client.query("SET search_path = " + script.schema() + "; SET TimeZone = 'UTC'");
        }
        return client;
    }

    private static Stream<String> lines(Reply reply) {
        return switch (reply) {
            case Reply.Notice notice -> Stream.of(notice.severity() + " " + notice.state() + ": " + notice.message());
            case Reply.Failure failure -> Stream.of("ERROR " + failure.state() + ": " + failure.message());
            case Reply.Tag tag -> Stream.of(tag.text());
            case Reply.CopyData data -> data.text().lines();
            case Reply.Rows rows ->
                Stream.concat(
                        Stream.of(rows.columns().stream()
                                .map(ScriptRunner::heading)
                                .collect(joining(" | "))),
                        rows.values().stream().map(ScriptRunner::row));
        };
    }

    private static String heading(Reply.Column column) {
        // The driver has no names for the system types, which go by their OIDs. Those of users' types vary.
        String type = column.typeOid() >= FIRST_USER_OID
                ? "user"
                : Oid.toString(column.typeOid())
                        .replaceFirst("<unknown:(.*)>", "$1")
                        .toLowerCase(Locale.ROOT)
                        .replace("_array", "[]");
        return column.name() + " " + type + (column.typmod() < 0 ? "" : "#" + column.typmod());
    }

    private static String row(List<@Nullable String> values) {
        return values.stream().map(value -> value == null ? "\\N" : value).collect(joining(" | "));
    }
}
