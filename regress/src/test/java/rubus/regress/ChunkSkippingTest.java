package rubus.regress;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import rubus.regress.client.Client;
import rubus.regress.client.Reply;
import rubus.server.Rubus;

/// Random conditions on awkward values must find the same rows in tables that skip by bounds and bloom filters as in a
/// heap, which does not.
final class ChunkSkippingTest {
    private record Column(String type, List<String> values) {
        Column(String type, String values) {
            this(type, List.of(values.split("\\|", -1)));
        }
    }

    /// Columns that can be compared with one another.
    private record Family(List<Column> columns, List<String> operations) {}

    private static final List<Family> FAMILIES = List.of(
            new Family(
                    List.of(
                            new Column("int2", "-32768|-1|0|1|2|32767"),
                            new Column("int4", "-2147483648|-3|0|1|2|16777217|2147483647"),
                            new Column("int8", "-9223372036854775808|0|1|9007199254740993|9223372036854775807"),
                            new Column("float4", "-Infinity|-1.5|-0|0|0.1|1|16777216|Infinity|NaN"),
                            new Column("float8", "-Infinity|-1e308|-2|-0|0|0.1|1|9007199254740992|Infinity|NaN"),
                            new Column("numeric", "-Infinity|-1.5|0|0.1|1|1.00|1e30|Infinity|NaN"),
                            new Column("numeric(9, 2)", "-2.5|0|0.1|1|1.5|2")),
                    List.of(
                            "%s + %s",
                            "%s - %s",
                            "%s * %s",
                            "-%s",
                            "abs(%s)",
                            "%s::int4",
                            "%s::float4",
                            "%s::float8",
                            "%s::numeric")),
            new Family(
                    List.of(
                            new Column("text", "|a|a |a\t|ab|b|é"),
                            new Column("varchar(5)", "|a|a |a\t|ab|b"),
                            new Column("char(3)", "|a|a\t|ab|b"),
                            new Column("name", "|a|a |b")),
                    List.of("%s::text", "%s::bpchar", "%s::varchar")),
            new Family(
                    List.of(
                            new Column("date", "-infinity|2024-01-30|2024-01-31|2024-02-29|5000000-01-01|infinity"),
                            new Column("timestamp", "-infinity|2024-01-30 23:00|2024-01-31|2024-02-29 01:00|infinity"),
                            new Column("timestamptz", "-infinity|2024-01-31|2024-02-29 01:00|infinity")),
                    List.of("%s::date", "%s::timestamp", "%s::date + 29", "%s + interval '1 month'")));

    private static final List<String> COMPARISONS = List.of("=", "<>", "<", "<=", ">", ">=");
    private static final int ROWS = 32;

    private final Random random = new Random(1);

    @Test
    void findsWhatAHeapFinds() throws SQLException {
        int compared = 0;
        int skipped = 0;
        int pruned = 0;
        try (Rubus server = Servers.start(1);
                Client client = Servers.connect(server)) {
            for (int table = 0; table < 30; table++) {
                Family family = FAMILIES.get(table % 5 % FAMILIES.size());
                fill(client, family);
                for (int i = 0; i < 50; i++) {
                    String condition = condition(family, 2);
                    // Where the heap fails on some row, skipping may avoid that row.
                    if (client.execute("SELECT id FROM plain WHERE " + condition)
                                    .getFirst()
                            instanceof Reply.Rows rows) {
                        String query = "SELECT id FROM chunked WHERE " + condition;
                        assertThat(client.query(query)).as(condition).isEqualTo(rows.values());
                        compared++;
                        String plan = client.query("EXPLAIN (ANALYZE, VERBOSE) " + query)
                                .toString();
                        skipped += plan.contains("Chunks Skipped: 1") ? 1 : 0;
                        pruned += checkSparseFilter(client, condition, rows) ? 1 : 0;
                    }
                }
                client.query("DROP TABLE plain, chunked, sparse");
            }
        }
        assertThat(compared).isGreaterThan(1000);
        assertThat(skipped).isGreaterThan(compared / 10);
        assertThat(pruned).isGreaterThan(compared / 4);
    }

    /// Returns whether the filter skipped a group.
    private static boolean checkSparseFilter(Client client, String condition, Reply.Rows expected) {
        String query = "SELECT id FROM sparse WHERE " + condition;
        for (String filtering : List.of("off", "on")) {
            assertThat(client.query("SET pax.enable_sparse_filter = " + filtering + "; " + query))
                    .as("%s, with the sparse filter %s", condition, filtering)
                    .isEqualTo(expected.values());
        }
        return !client.query("EXPLAIN (ANALYZE, VERBOSE) " + query).toString().contains("Groups Skipped: 0");
    }

    /// Each column gets three values at most, so that its bounds are tight and its text has a dictionary.
    private void fill(Client client, Family family) {
        List<List<String>> choices = family.columns.stream()
                .map(column -> Stream.generate(() -> literal(column))
                        .limit(1 + random.nextInt(3))
                        .toList())
                .toList();
        String columns = IntStream.range(0, choices.size())
                .mapToObj(i -> "c" + i + " " + family.columns.get(i).type)
                .collect(joining(", "));
        String rows = IntStream.range(0, ROWS)
                .mapToObj(id -> choices.stream().map(this::pick).collect(joining(", ", "(" + id + ", ", ")")))
                .collect(joining(", "));
        client.query("CREATE TABLE plain (id int, " + columns + ")");
        client.query("INSERT INTO plain VALUES " + rows);
        fillSparse(client, family, pick(choices.getLast()));
        client.query("CREATE TABLE chunked USING ao_column AS SELECT * FROM plain");
    }

    /// Makes two files of small groups, the first from before the last column was added, and has the heap agree.
    private void fillSparse(Client client, Family family, String missingValue) {
        int last = family.columns.size() - 1;
        String older = IntStream.range(0, last).mapToObj(i -> "c" + i).collect(joining(","));
        client.query("""
        SET pax.max_tuples_per_group = 5;
        CREATE TABLE sparse USING pax WITH (minmax_columns = '%1$s', bloomfilter_columns = '%1$s', storage_format = %5$s)
            AS SELECT id, %1$s FROM plain WHERE id >= %6$d;
        ALTER TABLE sparse ADD %2$s %3$s DEFAULT %4$s;
        ALTER TABLE sparse SET (minmax_columns = '%1$s,%2$s', bloomfilter_columns = '%1$s,%2$s');
        INSERT INTO sparse SELECT * FROM plain WHERE id < %6$d;
        TRUNCATE plain;
        INSERT INTO plain SELECT * FROM sparse""".formatted(
                        older,
                        "c" + last,
                        family.columns.get(last).type,
                        missingValue,
                        pick(List.of("porc", "porc_vec")),
                        ROWS - 7));
    }

    private String condition(Family family, int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 0, 9)) {
            case 0 -> "NOT (" + condition(family, depth - 1) + ")";
            case 1 -> "(" + condition(family, depth - 1) + " AND " + condition(family, depth - 1) + ")";
            case 2 -> "(" + condition(family, depth - 1) + " OR " + condition(family, depth - 1) + ")";
            case 3 -> term(family, 1) + pick(List.of(" IS NULL", " IS NOT NULL"));
            case 4 ->
                term(family, 1) + pick(List.of(" IN (", " NOT IN (")) + literal(family) + ", " + literal(family) + ")";
            case 5 -> term(family, 2) + " " + pick(COMPARISONS) + " " + term(family, 2);
            case 6 -> literal(family) + " " + pick(COMPARISONS) + " " + term(family, 1);
            default -> term(family, 2) + " " + pick(COMPARISONS) + " " + literal(family);
        };
    }

    private String term(Family family, int depth) {
        if (depth == 0 || random.nextBoolean()) {
            return "c" + random.nextInt(family.columns.size());
        }
        String second = random.nextBoolean() ? literal(family) : term(family, depth - 1);
        return "(" + pick(family.operations).formatted(term(family, depth - 1), second) + ")";
    }

    private String literal(Family family) {
        return literal(pick(family.columns));
    }

    private String literal(Column column) {
        return (random.nextInt(10) == 0 ? "NULL" : "'" + pick(column.values) + "'") + "::" + column.type;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
