package rubus.regress;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.regress.client.Client;
import rubus.regress.client.Reply;
import rubus.server.Rubus;

/// Random changes, definitions, rollbacks and maintenance must get the same answers from every kind of table as from a
/// heap, and so must a reader on an older snapshot. `-Dseeds=N` tries more histories.
final class TableKindsTest {
    private static final int SEEDS = Integer.getInteger("seeds", 2);
    private static final int STEPS = 120;

    /// For each kind, the options that it may be given.
    private static final Map<String, List<String>> KINDS = new TreeMap<>(Map.of(
            "ao_row",
                    List.of("checksum=true", "blocksize=8192, checksum=false", "compresstype=zstd", "compresslevel=2"),
            "ao_column",
                    List.of(
                            "blocksize=8192",
                            "compresstype=rle_type",
                            "compresstype=rle_type, compresslevel=3",
                            "compresstype=zstd"),
            "pax",
                    List.of(
                            "minmax_columns='id,n'",
                            "storage_format=porc_vec, bloomfilter_columns='id,n'",
                            "compresstype=rle, cluster_columns='id,n'",
                            "compresstype=delta, storage_format=porc_vec",
                            "compresstype=dict, cluster_columns=n, cluster_type=lexical, minmax_columns=n",
                            "compresstype=lz4")));

    /// For each type, a value that depends on the integer `%1$s`.
    private static final Map<String, String> VALUES = new TreeMap<>(Map.of(
            "int2", "(%1$s %% 5)::int2",
            "int8", "%1$s::int8 * 3000000007",
            "float8", "(%1$s / 8.0)::float8",
            "numeric", "CASE WHEN %1$s %% 50 = 0 THEN 'NaN' ELSE %1$s * 1.25 END",
            "bool", "%1$s %% 3 = 0",
            "date", "date '2020-01-01' + %1$s / 7",
            "interval", "%1$s * interval '1 day 1 second'",
            "bpchar", "(%1$s %% 4)::char(3)",
            "_int4", "ARRAY[%1$s, NULL]",
            "text", "repeat(md5(%1$s::text), CASE WHEN %1$s %% 211 = 0 THEN 3000 ELSE %1$s %% 6 END)"));

    /// One kind's copy of the table, in a schema of its own.
    private record Copy(String kind, Client writer, Client reader) {}

    private record Column(String name, String type) {}

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void answerAsAHeapDoes(int segments) throws SQLException {
        try (Rubus server = Servers.start(segments)) {
            for (int seed = 0; seed < SEEDS; seed++) {
                try (History history = new History(server, Integer.getInteger("seed", 0) + 2 * seed + segments / 2)) {
                    history.play();
                }
            }
        }
    }

    private static final class History implements AutoCloseable {
        private final int seed;
        private final Random random;
        private final List<Copy> copies = new ArrayList<>();
        private final List<String> statements = new ArrayList<>();
        private boolean inBlock;
        private boolean readerHasSnapshot;
        private int nextId = 1;
        private int nextName;

        History(Rubus server, int seed) throws SQLException {
            this.seed = seed;
            random = new Random(seed);
            add(server, "heap", "fillfactor=100");
            for (Map.Entry<String, List<String>> kind : KINDS.entrySet()) {
                add(server, kind.getKey(), pick(kind.getValue()));
            }
        }

        void play() {
            for (int step = 0; step < STEPS; step++) {
                switch (random.nextInt(10)) {
                    case 0, 1, 2, 3 -> write(change());
                    case 4 -> write(definition());
                    case 5, 6 -> controlTransaction();
                    case 7 -> maintain();
                    case 8 -> useOldSnapshot();
                    default -> write(query());
                }
            }
            write("COMMIT");
            write("SELECT * FROM t");
        }

        @Override
        public void close() {
            for (Copy copy : copies) {
                copy.reader.close();
                copy.writer.close();
            }
        }

        private void add(Rubus server, String kind, String options) throws SQLException {
            Copy copy = new Copy(kind, Servers.connect(server), Servers.connect(server));
            copies.add(copy);
            String schema = kind + "_" + seed;
            String create = "CREATE TABLE t (id int, n int, c text) USING " + kind + " WITH (" + options + ")";
            copy.writer.query("CREATE SCHEMA " + schema + "; SET pax.max_tuples_per_group = " + pick(List.of(50, 700)));
            copy.writer.query("SET search_path = " + schema + "; " + create);
            copy.reader.query("SET search_path = " + schema);
            statements.add(create);
        }

        private String change() {
            List<Column> others = otherColumns();
            String values =
                    others.stream().map(column -> ", " + value(column, "g")).collect(joining());
            String assignments = others.stream()
                    .filter(_ -> random.nextBoolean())
                    .map(column -> ", " + column.name + " = " + value(column, "(id + 1)"))
                    .collect(joining());
            return switch (random.nextInt(11)) {
                case 0, 1, 2 ->
                    "INSERT INTO t SELECT g, g % 97" + values + " FROM " + newIds(pick(List.of(1, 3, 40, 900)));
                case 3 -> "INSERT INTO t (id) VALUES (" + someId() + ") RETURNING *";
                case 4 ->
                    "INSERT INTO t (id, n) VALUES (" + someId()
                            + ", 0) ON CONFLICT (id) DO UPDATE SET n = t.n + 1 RETURNING *";
                case 5, 6 -> "UPDATE t SET n = n + 1" + assignments + " WHERE " + condition();
                case 8 ->
                    "MERGE INTO t USING generate_series(" + someId() + ", " + nextId + ", 37) g ON id = g"
                            + " WHEN MATCHED AND n < 20 THEN DELETE WHEN MATCHED THEN UPDATE SET n = n - 1 WHEN NOT MATCHED THEN INSERT (id) VALUES (g)";
                case 7 -> "UPDATE t SET id = -id WHERE id > 0 AND " + condition() + " RETURNING id, n";
                default -> "DELETE FROM t WHERE " + condition() + pick(List.of("", " RETURNING *"));
            };
        }

        private String definition() {
            List<Column> others = otherColumns();
            Column added = new Column("c" + nextName++, pick(List.copyOf(VALUES.keySet())));
            String existing = others.isEmpty() ? "missing" : pick(others).name;
            String add = "ALTER TABLE t ADD " + added.name + " " + added.type;
            return switch (random.nextInt(12)) {
                case 0 -> add;
                case 1, 2 -> add + " DEFAULT (" + VALUES.get(added.type).formatted(someId()) + ")";
                case 3, 4 -> "ALTER TABLE t DROP " + existing;
                case 5, 6 ->
                    "CREATE INDEX i" + random.nextInt(3) + " ON t "
                            + pick(List.of("(id)", "(n)", "(n, id DESC)", "((n % 7), id)", "(id) WHERE n < 30"));
                case 7 -> "CREATE UNIQUE INDEX i" + random.nextInt(3) + " ON t (id)";
                case 8 -> "DROP INDEX i" + random.nextInt(3);
                case 9 -> "REINDEX TABLE t";
                case 10 ->
                    withoutOldSnapshot("ALTER TABLE t ALTER " + existing + " TYPE text USING " + existing + "::text");
                default -> withoutOldSnapshot("TRUNCATE t");
            };
        }

        /// TRUNCATE and a change of type promise nothing to older snapshots.
        private String withoutOldSnapshot(String statement) {
            endOldSnapshot();
            return statement;
        }

        private void endOldSnapshot() {
            read("ROLLBACK");
            readerHasSnapshot = false;
        }

        private void controlTransaction() {
            String savepoint = " s" + random.nextInt(2);
            String statement = !inBlock
                    ? pick(List.of(
                                    "BEGIN",
                                    "BEGIN ISOLATION LEVEL REPEATABLE READ",
                                    "BEGIN ISOLATION LEVEL SERIALIZABLE"))
                            + "; SAVEPOINT s0; SAVEPOINT s1"
                    : pick(List.of(
                            "COMMIT",
                            "COMMIT",
                            "ROLLBACK",
                            "SAVEPOINT" + savepoint,
                            "ROLLBACK TO" + savepoint,
                            "RELEASE s1"));
            inBlock = !statement.equals("COMMIT") && !statement.equals("ROLLBACK");
            write(statement);
        }

        private void maintain() {
            if (inBlock) {
                write(pick(List.of("ANALYZE t", "CLUSTER t USING i0")));
            } else if (random.nextInt(5) == 0) {
                copies.getLast().writer.execute("CLUSTER t");
            } else if (random.nextInt(8) == 0) {
                endOldSnapshot();
                Copy copy = pick(copies);
                copy.writer.query("ALTER TABLE t SET ACCESS METHOD " + pick(copies).kind
                        + "; ALTER TABLE t SET ACCESS METHOD " + copy.kind);
            } else {
                write(pick(List.of("VACUUM t", "VACUUM t", "VACUUM ANALYZE t", "VACUUM FULL t", "CLUSTER t USING i1")));
            }
        }

        /// The reader gives up its lock after each query, so that the writer never waits for it.
        private void useOldSnapshot() {
            if (inBlock) {
                return;
            }
            if (!readerHasSnapshot) {
                read("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1; SAVEPOINT unlocked");
            }
            read(query() + "; ROLLBACK TO unlocked");
            readerHasSnapshot = random.nextInt(4) > 0;
            if (!readerHasSnapshot) {
                read("COMMIT");
            }
        }

        private String query() {
            return "SET enable_seqscan = " + random.nextBoolean() + "; SELECT "
                    + pick(List.of("*", "*", "n", "count(*), sum(n)")) + " FROM t WHERE "
                    + pick(List.of("true", condition(), condition()));
        }

        private String condition() {
            int id = someId();
            return pick(List.of(
                    "id = " + id,
                    "id BETWEEN " + id + " AND " + (id + random.nextInt(400)),
                    "n = " + random.nextInt(97),
                    "n < " + random.nextInt(30),
                    "id % 3 = " + random.nextInt(3),
                    "n IS NULL"));
        }

        private String value(Column column, String source) {
            String value = Objects.requireNonNull(VALUES.get(column.type)).formatted(source);
            return random.nextBoolean() ? value : "CASE WHEN " + source + " % 5 > 0 THEN " + value + " END";
        }

        /// Those but `id` and `n`.
        private List<Column> otherColumns() {
            return copies.getFirst().writer.query("""
                    SELECT attname, typname FROM pg_attribute JOIN pg_type y ON y.oid = atttypid
                    WHERE attrelid = 't'::regclass AND attnum > 2 AND NOT attisdropped ORDER BY attnum""").stream()
                    .map(row -> new Column(String.valueOf(row.get(0)), String.valueOf(row.get(1))))
                    .toList();
        }

        private String newIds(int count) {
            nextId += count;
            return "generate_series(" + (nextId - count) + ", " + (nextId - 1) + ") g";
        }

        private int someId() {
            return random.nextInt(nextId);
        }

        private void write(String statement) {
            if (compare(statement, Copy::writer) && inBlock) {
                compare("ROLLBACK TO s0", Copy::writer);
            }
        }

        private void read(String statement) {
            compare("/* reader */ " + statement, Copy::reader);
        }

        /// Returns whether the statement failed.
        private boolean compare(String statement, Function<Copy, Client> session) {
            statements.add(statement);
            List<String> expected = outcome(session.apply(copies.getFirst()).execute(statement));
            assertThat(expected).as(statement).doesNotContain("ERROR XX000");
            for (Copy copy : copies.subList(1, copies.size())) {
                List<Reply> replies = session.apply(copy).execute(statement);
                assertThat(outcome(replies))
                        .as(() -> "%s, seed %d, ending in %.200s, after%n%s"
                                .formatted(copy.kind, seed, replies.getLast(), String.join(";\n", statements)))
                        .isEqualTo(expected);
            }
            return expected.getLast().startsWith("ERROR");
        }

        private static List<String> outcome(List<Reply> replies) {
            return replies.stream()
                    .flatMap(reply -> switch (reply) {
                        case Reply.Rows rows ->
                            Stream.of(rows.values().size() + " rows with hash "
                                    + rows.values().stream()
                                            .map(Object::toString)
                                            .sorted()
                                            .toList()
                                            .hashCode());
                        case Reply.Tag tag -> Stream.of(tag.text());
                        case Reply.Failure failure -> Stream.of("ERROR " + failure.state());
                        case Reply.Notice _, Reply.CopyData _ -> Stream.empty();
                    })
                    .toList();
        }

        private <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
