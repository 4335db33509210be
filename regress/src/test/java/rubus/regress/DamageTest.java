package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.regress.client.Client;
import rubus.regress.client.Reply;
import rubus.server.Rubus;
import rubus.server.StartupException;

/// Damage to any file is noticed, by a query that needs it and by the check of a data directory.
final class DamageTest {
    private static final List<String> KINDS = List.of("heap", "ao_row", "ao_column", "pax");
    private static final int PAGE_BYTES = 32 << 10;

    @TempDir
    private Path directory;

    private final Map<String, Path> files = new HashMap<>();

    @BeforeEach
    void fill() throws SQLException {
        try (Rubus server = builder().start();
                Client client = Servers.connect(server)) {
            for (String kind : KINDS) {
                client.query("""
                        CREATE TABLE %1$s (id int PRIMARY KEY, body text) USING %1$s;
                        ALTER TABLE %1$s ALTER body SET STORAGE EXTERNAL""".formatted(kind));
                client.query("""
                        INSERT INTO %1$s SELECT g, repeat(md5(g::text), CASE g WHEN 1 THEN 400 ELSE 1 END) FROM generate_series(1, 900) g;
                        DELETE FROM %1$s WHERE id %% 100 = 0; SELECT * FROM heap FOR SHARE""".formatted(kind));
                for (String relation : List.of(kind, kind + "_pkey")) {
                    String path = client.query("SELECT pg_relation_filepath('" + relation + "')")
                            .getFirst()
                            .getFirst();
                    files.put(relation, directory.resolve("segments/0/" + path));
                }
            }
            client.query("VACUUM heap");
        }
    }

    /// Of the catalogs' files, which are like any heap's, it tries a few.
    @Test
    void theCheckNamesAnyFileWithAFlippedBit() throws IOException {
        Random random = new Random(1);
        assertThat(problems()).isEmpty();
        List<Path> stored;
        try (Stream<Path> all = Files.walk(directory)) {
            stored = all.filter(file -> file.toFile().isFile() && file.toFile().length() > 0)
                    .sorted()
                    .toList();
        }
        for (Path file : stored) {
            String name = directory.relativize(file).toString();
            boolean isRebuilt = name.matches(".*_fsm|pg_wal/.*|global/pg_activity");
            if (!isRebuilt && (!name.matches("(base/\\d+|global)/\\d+") || random.nextInt(12) == 0)) {
                byte[] sound = Files.readAllBytes(file);
                flip(file, random.nextInt(sound.length));
                assertThat(problems()).as(name).anyMatch(problem -> problem.contains(name));
                Files.write(file, sound);
            }
        }
        assertThat(problems()).isEmpty();
    }

    @Test
    void aQueryNamesTheFileAndGivesNoRows() throws IOException, SQLException {
        Map<String, String> suffixes = Map.of("heap", "", "ao_row", ".1", "ao_column", ".129", "pax", "_pax/0");
        for (String kind : KINDS) {
            flip(Path.of(files.get(kind) + suffixes.get(kind)), 9000);
        }
        try (Rubus server = builder().start();
                Client client = Servers.connect(server)) {
            for (String kind : KINDS) {
                assertThat(client.execute("SELECT max(body) FROM " + kind).getLast())
                        .isInstanceOfSatisfying(Reply.Failure.class, failure -> {
                            assertThat(failure.state()).isEqualTo("XX001");
                            assertThat(failure.message())
                                    .contains(directory.relativize(files.get(kind)) + suffixes.get(kind));
                        });
                client.query("DROP TABLE " + kind);
            }
        }
        assertThat(problems()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPageThatIsZerosOrCutOffIsNotTakenForAnEmptyOne(boolean isCutOff) throws IOException, SQLException {
        for (String relation : List.of("heap", "pax_pkey")) {
            byte[] sound = Files.readAllBytes(files.get(relation));
            byte[] shorter = Arrays.copyOf(sound, sound.length - PAGE_BYTES);
            Files.write(files.get(relation), isCutOff ? shorter : Arrays.copyOf(shorter, sound.length));
        }
        try (Rubus server = builder().start();
                Client client = Servers.connect(server)) {
            assertThat(client.execute("SELECT max(body) FROM heap").getLast())
                    .isInstanceOfSatisfying(
                            Reply.Failure.class,
                            failure -> assertThat(failure.state()).isEqualTo("XX001"));
            client.query("TRUNCATE heap");
        }
        assertThat(problems())
                .singleElement()
                .asString()
                .contains(directory.relativize(files.get("pax_pkey")).toString());
    }

    @Test
    void theCheckFindsStaleIndexesShortFilesAndOrphans() throws IOException, SQLException {
        Map<Path, byte[]> stale = new HashMap<>();
        for (String kind : KINDS) {
            stale.put(files.get(kind + "_pkey"), Files.readAllBytes(files.get(kind + "_pkey")));
        }
        try (Rubus server = builder().start();
                Client client = Servers.connect(server)) {
            KINDS.forEach(kind -> client.query("INSERT INTO " + kind + " VALUES (0, '')"));
        }
        for (Map.Entry<Path, byte[]> index : stale.entrySet()) {
            Files.write(index.getKey(), index.getValue());
        }
        assertThat(problems()).hasSize(KINDS.size()).allMatch(problem -> problem.contains("has no entry for row"));

        Files.write(Path.of(files.get("ao_row") + ".1"), new byte[0]);
        Files.write(Path.of(files.get("pax") + "_pax/77"), new byte[1]);
        Files.write(files.get("heap").resolveSibling("99999.1"), new byte[1]);
        assertThat(String.join("\n", problems()))
                .contains(".1\" at offset 0", "_pax/77\" is not listed", "99999.1\" belongs to no relation");
    }

    @Test
    void aServerDoesNotStartWithoutItsLog() throws IOException {
        try (Stream<Path> log = Files.list(directory.resolve("pg_wal"))) {
            for (Path file : log.toList()) {
                Files.delete(file);
            }
        }
        assertThatThrownBy(builder()::start)
                .isInstanceOf(StartupException.class)
                .hasMessageContaining("write-ahead log is missing");
    }

    private List<String> problems() {
        try {
            return builder().check(_ -> {});
        } catch (StartupException e) {
            return List.of(String.valueOf(e.getMessage()));
        }
    }

    private static void flip(Path file, int offset) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[offset] ^= 4;
        Files.write(file, bytes);
    }

    private Rubus.Builder builder() {
        return Servers.builder(1).dataDirectory(directory).password("damage").setting("scram_iterations", "1");
    }
}
