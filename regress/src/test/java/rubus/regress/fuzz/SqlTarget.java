package rubus.regress.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import rubus.regress.client.Client;
import rubus.regress.client.Reply;
import rubus.regress.script.Script;

/// The text of a query, in a new session's transaction. The seeds are the scripts' statements, each behind those of its
/// script that make the tables which it names.
final class SqlTarget implements Target {
    private static final Pattern FILLS =
            Pattern.compile("(?:CREATE (?:TABLE|VIEW|TYPE|DOMAIN|SEQUENCE|FUNCTION)|INSERT INTO) (\\w+)");
    private static final int LONGEST_SEED = 1500;

    private final Victim server;
    private Client client;

    SqlTarget(Victim server) throws SQLException {
        this.server = server;
        server.createRole();
        client = server.connectAsRole();
    }

    @Override
    public List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (Path file : Script.find(Path.of("src", "test", "resources", "sql"))) {
            Map<String, String> preparations = new LinkedHashMap<>();
            for (Script.Step step : Script.read(file).steps()) {
                Set<String> words = Set.copyOf(List.of(step.sql().split("\\W+", -1)));
                String seed = preparations.entrySet().stream()
                                .filter(each -> words.contains(each.getKey().substring(1)))
                                .map(Map.Entry::getValue)
                                .collect(Collectors.joining())
                        + step.sql();
                if (seed.length() <= LONGEST_SEED) {
                    seeds.add(seed.getBytes(UTF_8));
                }
                Matcher fills = FILLS.matcher(step.sql());
                if (fills.lookingAt()) {
                    preparations.putIfAbsent(step.sql().charAt(0) + fills.group(1), step.sql());
                }
            }
        }
        return seeds;
    }

    /// The driver cannot do COPY here, and the role has to keep its password and its timeout.
    @Override
    public void run(byte[] input) throws SQLException {
        String text = new String(input, UTF_8).replace('\0', ' ');
        if (text.toLowerCase(Locale.ROOT).matches("(?s).*(copy|password|timeout).*")) {
            return;
        }
        client.execute("BEGIN");
        client.execute(text);
        if (client.execute("ROLLBACK").getLast() instanceof Reply.Failure
                || client.execute("DISCARD ALL").getLast() instanceof Reply.Failure) {
            client.close();
            client = server.connectAsRole();
        }
    }
}
