package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import rubus.regress.client.Client;
import rubus.regress.client.Reply;
import rubus.regress.process.Programs;
import rubus.regress.process.ScratchDirectory;
import rubus.regress.process.ServerProcess;
import rubus.server.Rubus;

/// Faults that servers like this one have had. Each case must give PostgreSQL's answers on every kind of table.
final class CaseTest {
    private static final List<String> KINDS = List.of("heap", "ao_row", "ao_column", "pax");
    /// Stands for a USING clause: the one that it holds, or else each kind's in turn.
    private static final Pattern STORAGE = Pattern.compile("(?s)/\\*STORAGE\\s*(.*?)\\*/");
    /// Marks a statement that PostgreSQL is not given, and that must succeed.
    private static final String RUBUS_ONLY = "/*RUBUS*/";

    @Test
    void answersAsPostgresDoes() throws IOException, SQLException {
        assumeTrue(Programs.find("initdb").isPresent(), "needs PostgreSQL");
        try (ScratchDirectory directory = ScratchDirectory.create();
                ServerProcess postgres = ServerProcess.postgres(directory.path(), "-c", "fsync=off");
                Rubus server = Servers.start(1);
                Client reference = new Client(postgres.endpoint().connect());
                Client rubus = Servers.connect(server);
                Stream<Path> files = Files.list(Servers.RESOURCES.resolve("cases"))) {
            for (Path file : files.sorted().toList()) {
                for (String kind : KINDS) {
                    check(file, kind, reference, rubus);
                }
            }
        }
    }

    private static void check(Path file, String kind, Client reference, Client rubus) throws IOException {
        for (Client client : List.of(reference, rubus)) {
            client.query("DROP SCHEMA IF EXISTS trial CASCADE; CREATE SCHEMA trial; SET search_path = trial");
        }
        for (String sql :
                Files.readString(file).replaceAll("(?m)^--.*", "").strip().split("(?m);$\\s*", 0)) {
            String stored = STORAGE.matcher(sql)
                    .replaceAll(token ->
                            Matcher.quoteReplacement("USING " + (token.group(1).isEmpty() ? kind : token.group(1))));
            if (sql.startsWith(RUBUS_ONLY)) {
                assertThat(rubus.query(stored)).isEmpty();
            } else {
                assertThat(essentials(rubus.execute(stored)))
                        .as("%s on %s: %s", file.getFileName(), kind, sql)
                        .isEqualTo(essentials(reference.execute(sql)));
            }
        }
    }

    private static List<Object> essentials(List<Reply> replies) {
        return replies.stream()
                .filter(reply -> !(reply instanceof Reply.Notice))
                .<Object>map(reply -> reply instanceof Reply.Failure failure ? failure.state() : reply)
                .toList();
    }
}
