package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rubus.regress.client.Client;
import rubus.regress.client.Reply;
import rubus.server.Rubus;
import rubus.storage.file.FileSystem;

/// A backup is consistent, whatever is written while it is taken.
final class BackupTest {
    private static final List<String> KINDS = List.of("heap", "ao_row", "ao_column", "pax");
    private static final int ROWS = 300;

    @TempDir
    private Path home;

    /// What to do before the backup makes its next file.
    private final Queue<Runnable> interruptions = new ConcurrentLinkedQueue<>();

    private final AtomicInteger rounds = new AtomicInteger();

    /// Bulk loads and rewrites, which would bypass the log, commit after one segment has been copied and
    /// while the other is.
    @Test
    void hasWhatCommittedWhileFilesWereCopied() throws SQLException, IOException {
        Path copy = home.resolve("copy");
        try (Rubus server = builder(home.resolve("data"))
                        .engine(config ->
                                config.withFileSystem(interrupted(config.fileSystem(), copy.resolve("segments/1"))))
                        .start();
                Client client = Servers.connect(server);
                Client writer = Servers.connect(server)) {
            KINDS.forEach(kind -> client.query("CREATE TABLE %1$s (id int PRIMARY KEY, body text) USING %1$s%2$s"
                    .formatted(kind, kind.equals("pax") ? " WITH (compresstype = none)" : "")));
            load(writer);
            interruptions.add(() -> load(writer));
            interruptions.add(() -> writer.query("VACUUM FULL heap"));
            interruptions.add(() -> load(writer));
            interruptions.add(() -> KINDS.forEach(kind -> writer.query("DELETE FROM " + kind + " WHERE id % 3 = 0")));
            interruptions.add(() -> KINDS.forEach(kind -> writer.query("VACUUM " + kind)));
            interruptions.add(
                    () -> writer.query("BEGIN; DELETE FROM heap; CREATE TABLE uncommitted AS SELECT * FROM pax"));
            client.query("SELECT rubus_backup('" + copy + "')");
            assertThat(interruptions).isEmpty();
        }
        assertThat(builder(copy).check(_ -> {})).isEmpty();
        try (Rubus server = builder(copy).start();
                Client client = Servers.connect(server)) {
            for (String kind : KINDS) {
                assertThat(client.queryLong(
                                "SELECT count(*) FROM " + kind + " WHERE body = repeat(md5(id::text), 200)"))
                        .as(kind)
                        .isEqualTo(2 * ROWS);
            }
            assertThat(client.queryLong("SELECT count(*) FROM pg_class WHERE relname = 'uncommitted'"))
                    .isZero();
        }
    }

    @Test
    void refusesBadPlacesAndAnIncompleteCopyDoesNotStart() throws SQLException, IOException {
        Path copy = home.resolve("copy");
        try (Rubus server = builder(home.resolve("data")).start();
                Client client = Servers.connect(server)) {
            Map.of(
                            "relative",
                            "42602",
                            home.toString(),
                            "58P02",
                            home.resolve("data/inside").toString(),
                            "22023")
                    .forEach((path, state) -> assertThat(client.execute("SELECT rubus_backup('" + path + "')")
                                    .getLast())
                            .isInstanceOfSatisfying(
                                    Reply.Failure.class,
                                    failure -> assertThat(failure.state()).isEqualTo(state)));
            client.query("SELECT rubus_backup('" + copy + "')");
        }
        Files.delete(copy.resolve("global/pg_control"));
        assertThatThrownBy(builder(copy)::start).hasMessageContaining("no control file");
    }

    private void load(Client writer) {
        int first = rounds.getAndIncrement() * ROWS;
        KINDS.forEach(
                kind -> writer.query("INSERT INTO %s SELECT g, repeat(md5(g::text), 200) FROM generate_series(%d, %d) g"
                        .formatted(kind, first, first + ROWS - 1)));
    }

    private FileSystem interrupted(FileSystem disk, Path watched) {
        return (FileSystem) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {FileSystem.class}, (_, method, arguments) -> {
                    if (method.getName().equals("openOrCreate")
                            && ((Path) arguments[0]).startsWith(watched)
                            && !interruptions.isEmpty()) {
                        interruptions.remove().run();
                    }
                    try {
                        return method.invoke(disk, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    private static Rubus.Builder builder(Path directory) {
        return Servers.builder(2).dataDirectory(directory).password("backup");
    }
}
