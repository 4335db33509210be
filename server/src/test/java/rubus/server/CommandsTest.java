package rubus.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The commands `backup` and `check`.
final class CommandsTest {
    private final StringWriter output = new StringWriter();

    @Test
    void aBackupIsTakenOverTheSocketAndThenChecked(@TempDir Path home) throws IOException {
        String data = home.resolve("data").toString();
        Path copy = home.resolve("it's a copy");
        String[] backup;
        try (Rubus server = Rubus.builder()
                .dataDirectory(Path.of(data))
                .setting("unix_socket_directories", home.toString())
                .start()) {
            backup = new String[] {
                "backup",
                "--to",
                copy.toString(),
                "--port",
                Integer.toString(server.port()),
                "--socket-directory",
                home.toString()
            };
            expect(0, "The backup is in", backup);
            expect(1, "is not an empty directory", backup);
            expect(1, "in use by another server", "check", "--data", data);
        }
        expect(1, "could not connect", backup);
        expect(0, "postgres.pg_catalog.pg_class", "check", "--data", copy.toString());
        assertThat(copy.resolve("pgpass")).hasSameTextualContentAs(Path.of(data, "pgpass"));
        Files.createFile(copy.resolve("global/99999"));
        expect(1, "Problems found: 1", "check", "--data", copy.toString());
        expect(
                1,
                "is not a data directory",
                "check",
                "--data",
                home.resolve("missing").toString());
        assertThat(home.resolve("missing")).doesNotExist();
    }

    private void expect(int status, String text, String... arguments) {
        output.getBuffer().setLength(0);
        PrintWriter out = new PrintWriter(output);
        assertThat(new Main(out, out, new CompletableFuture<>()).run(arguments))
                .as(output::toString)
                .isEqualTo(status);
        assertThat(output.toString()).contains(text);
    }
}
