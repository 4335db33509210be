package rubus.regress.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rubus.regress.process.Programs;
import rubus.regress.process.ScratchDirectory;

/// The everyday work that does not depend on a table's kind or size.
final class GeneralTasks {
    private static final int CONNECTIONS = 50;
    private static final int TABLES = 50;
    private static final int DOCUMENT_QUERIES = 5;
    private static final int LARGE_VALUES = 20;
    private static final int LARGE_VALUE_BYTES = 1 << 20;

    private static final String TABLE =
            "(id serial PRIMARY KEY, name text NOT NULL, amount numeric CHECK (amount > 0))";
    private static final String DOCUMENTS = """
            CREATE TABLE documents (id int PRIMARY KEY, body jsonb);
            INSERT INTO documents SELECT n, jsonb_build_object(
                'id', n, 'name', 'customer ' || n, 'status', (ARRAY['new', 'paid', 'sent'])[1 + n % 3],
                'total', n % 1000 * 1.25, 'tags', jsonb_build_array('t' || n % 7, 'u' || n % 11),
                'address', jsonb_build_object('city', 'city ' || n % 100, 'zip', 10000 + n % 9000))
            FROM generate_series(1, 100000) n;
            ANALYZE documents""";
    private static final String FILES = "CREATE TABLE files (id int PRIMARY KEY, content bytea)";

    private GeneralTasks() {}

    static List<Task> all() {
        return Stream.of(definitions(), routines(), documents(), largeValues())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Task> definitions() {
        return List.of(
                Task.of("connect", GeneralTasks::connect).setUpOnce(),
                inTurn(
                        "create, alter and drop",
                        "CREATE TABLE draft " + TABLE,
                        "CREATE INDEX ON draft (name)",
                        "ALTER TABLE draft ADD placed timestamptz",
                        "DROP TABLE draft"),
                inTurn(
                        "temporary table",
                        "CREATE TEMPORARY TABLE picked (id int PRIMARY KEY, name text)",
                        "INSERT INTO picked SELECT n, 'item ' || n FROM generate_series(1, 100) n",
                        "SELECT max(name) FROM picked",
                        "DROP TABLE picked"),
                onSchema("psql's \\d", GeneralTasks::describeInPsql),
                onSchema("JDBC metadata", GeneralTasks::describeInJdbc));
    }

    private static List<Task> routines() {
        return List.of(
                routine("PL/pgSQL arithmetic", """
                        FOR i IN 1..2000000 LOOP
                            IF i % 3 = 0 THEN total := total + i % 7; ELSE total := total - 1; END IF;
                        END LOOP;"""),
                routine("PL/pgSQL arrays", """
                        FOR i IN 1..200000 LOOP numbers[i] := i % 100; END LOOP;
                        FOR i IN 2..200000 LOOP total := total + numbers[i] * numbers[i - 1]; END LOOP;"""),
                routine("PL/pgSQL statements", """
                        FOR i IN 1..10000 LOOP
                            SELECT balance INTO amount FROM accounts WHERE id = i;
                            UPDATE accounts SET balance = amount + i % 10 WHERE id = i;
                            total := total + amount;
                        END LOOP;"""));
    }

    private static List<Task> documents() {
        return List.of(
                onDocuments(
                        "jsonb fields",
                        "SELECT body->'address'->>'city', sum((body->>'total')::numeric) FROM documents GROUP BY 1"),
                onDocuments(
                        "jsonb containment",
                        "SELECT count(*) FROM documents WHERE body @> '{\"status\": \"paid\", \"tags\": [\"t3\"]}'"));
    }

    private static List<Task> largeValues() {
        return Stream.of(false, true)
                .flatMap(compressible -> {
                    byte[] value = largeValue(compressible);
                    String name = compressible ? " 1 MB of words" : " 1 MB of noise";
                    String fill = "INSERT INTO files SELECT n, decode('"
                            + HexFormat.of().formatHex(value) + "', 'hex') FROM generate_series(0, "
                            + (LARGE_VALUES - 1) + ") n";
                    return Stream.of(
                            Task.of("write" + name, contestant -> write(contestant, value))
                                    .after(FILES),
                            Task.of("read" + name, GeneralTasks::read)
                                    .after(FILES, fill)
                                    .setUpOnce());
                })
                .map(task ->
                        task.checkedBy("SELECT id, md5(content) FROM files").undoneBy("DROP TABLE files"))
                .toList();
    }

    /// Statements that leave nothing behind, each as a transaction, and all of them many times.
    private static Task inTurn(String name, String... statements) {
        return Task.of(name, contestant -> {
                    long sum = 0;
                    for (int turn = 0; turn < 2 * TABLES; turn++) {
                        for (String sql : statements) {
                            sum += contestant.run(sql);
                        }
                    }
                    return sum;
                })
                .setUpOnce();
    }

    /// Work on a schema of tables, each with an index and a foreign key.
    private static Task onSchema(String name, Task.Work work) {
        String tables = IntStream.range(0, TABLES)
                .mapToObj(number -> "CREATE TABLE shop.t" + number + TABLE + "; CREATE INDEX ON shop.t" + number
                        + " (name); ALTER TABLE shop.t" + number + " ADD parent int REFERENCES shop.t" + number / 2)
                .collect(Collectors.joining(";"));
        return Task.of(name, work)
                .after("CREATE SCHEMA shop", tables, "ANALYZE")
                .setUpOnce()
                .undoneBy("DROP SCHEMA shop CASCADE");
    }

    private static Task routine(String name, String loops) {
        return Task.of(name, "SELECT work()")
                .after(
                        "CREATE TABLE accounts (id int PRIMARY KEY, balance bigint)",
                        "INSERT INTO accounts SELECT n, n FROM generate_series(1, 10000) n",
                        "ANALYZE accounts",
                        "CREATE FUNCTION work() RETURNS bigint LANGUAGE plpgsql AS $$"
                                + " DECLARE total bigint := 0; amount bigint; numbers int[]; BEGIN " + loops
                                + " RETURN total; END $$")
                .setUpOnce()
                .undoneBy("DROP FUNCTION work", "DROP TABLE accounts");
    }

    private static Task onDocuments(String name, String query) {
        return Task.of(name, contestant -> contestant.repeat(query, DOCUMENT_QUERIES, turn -> turn))
                .after(DOCUMENTS)
                .setUpOnce()
                .undoneBy("DROP TABLE documents");
    }

    /// By pgbench, whose part in SCRAM costs less than the JDBC driver's.
    private static long connect(Contestant contestant) throws IOException {
        try (ScratchDirectory directory = ScratchDirectory.create()) {
            Path script = Files.writeString(directory.path().resolve("script"), "SELECT 1");
            client(
                    contestant,
                    "pgbench",
                    List.of("--connect", "--no-vacuum", "--transactions=" + CONNECTIONS, "--file=" + script));
        }
        return CONNECTIONS;
    }

    private static long describeInPsql(Contestant contestant) throws IOException {
        List<String> arguments =
                new ArrayList<>(List.of("--no-psqlrc", "--set=ON_ERROR_STOP=1", "--command=\\dt shop.*"));
        IntStream.range(0, TABLES).forEach(number -> arguments.add("--command=\\d shop.t" + number));
        return client(contestant, "psql", arguments).hashCode();
    }

    private static String client(Contestant contestant, String program, List<String> arguments) throws IOException {
        return Programs.run(
                Stream.concat(Stream.of(Programs.require(program)), arguments.stream())
                        .toList(),
                contestant.server().endpoint().environment(null));
    }

    private static long describeInJdbc(Contestant contestant) throws SQLException {
        DatabaseMetaData metadata = contestant.connection().getMetaData();
        long rows = count(metadata.getTables(null, "shop", "%", null));
        for (int number = 0; number < TABLES; number++) {
            String table = "t" + number;
            rows += count(metadata.getColumns(null, "shop", table, "%"))
                    + count(metadata.getPrimaryKeys(null, "shop", table))
                    + count(metadata.getIndexInfo(null, "shop", table, false, false))
                    + count(metadata.getImportedKeys(null, "shop", table));
        }
        return rows;
    }

    private static long count(ResultSet result) throws SQLException {
        long rows = 0;
        try (result) {
            while (result.next()) {
                rows++;
            }
        }
        return rows;
    }

    private static byte[] largeValue(boolean compressible) {
        Random random = new Random(1);
        byte[] value = new byte[LARGE_VALUE_BYTES];
        random.nextBytes(value);
        for (int at = 0; compressible && at < value.length; ) {
            // Some words are far more common than others.
            long word = Math.round(Math.pow(5000, random.nextDouble())) * 611_953;
            for (char letter : (Long.toString(word, Character.MAX_RADIX) + ' ').toCharArray()) {
                value[Math.min(at++, value.length - 1)] = (byte) letter;
            }
        }
        return value;
    }

    private static long write(Contestant contestant, byte[] value) throws SQLException {
        long rows = 0;
        try (PreparedStatement insert = contestant.connection().prepareStatement("INSERT INTO files VALUES (?, ?)")) {
            for (int id = 0; id < LARGE_VALUES; id++) {
                insert.setInt(1, id);
                insert.setBytes(2, value);
                rows += insert.executeUpdate();
            }
        }
        return rows;
    }

    private static long read(Contestant contestant) throws SQLException {
        return contestant.repeat(
                "SELECT content FROM files WHERE id = ?", 5 * LARGE_VALUES, turn -> turn % LARGE_VALUES);
    }
}
