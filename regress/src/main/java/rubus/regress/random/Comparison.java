package rubus.regress.random;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.regress.client.Client;
import rubus.regress.client.Reply;

/// Runs the same random statements on a reference and on other copies of the same tables, and compares the answers.
public final class Comparison {
    public static final List<String> KINDS = List.of("heap", "ao_row", "ao_column", "pax");

    /// Where a copy of the tables is kept.
    public record Copy(Client client, String kind) {}

    /// Each seed has one of these, to reach the plans and the spilling that small tables would not.
    private static final List<String> SETTINGS = List.of(
            "RESET work_mem",
            "RESET work_mem",
            "SET work_mem = '64kB'",
            "SET enable_seqscan = off",
            "SET enable_hashjoin = off");

    /// Bad data and a timeout. SQL does not say which rows an expression is evaluated for, so one plan may meet them
    /// and another not.
    private static final Pattern UP_TO_THE_PLAN = Pattern.compile("ERROR (22...|57014).*", Pattern.DOTALL);

    private static final int HUGE_EVERY = 11;

    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

    private final List<String> differences = new ArrayList<>();
    private int compared;
    private int withRows;
    private int undecided;
    private final Map<String, Integer> failures = new TreeMap<>();

    /// Makes the seed's schema, runs `count` statements, and drops the schema.
    public void run(long seed, int count, Copy reference, List<Copy> others) {
        Dice dice = new Dice(seed);
        RandomSchema schema = new RandomSchema(dice, seed % HUGE_EVERY == HUGE_EVERY - 1);
        RandomQueries queries = new RandomQueries(dice, schema);
        String setting = dice.oneOf(SETTINGS);
        create(reference, schema, SETTINGS.getFirst());
        others.forEach(copy -> create(copy, schema, setting));
        for (int i = 0; i < count; i++) {
            compare(seed, queries.next(), reference, others);
        }
        Stream.concat(Stream.of(reference), others.stream())
                .forEach(copy -> copy.client.query("DROP SCHEMA " + schemaOf(copy) + " CASCADE"));
    }

    /// The shortest come first.
    public List<String> differences() {
        return differences.stream()
                .sorted(Comparator.comparingInt(String::length))
                .toList();
    }

    /// How many statements gave rows on the reference.
    public int withRows() {
        return withRows;
    }

    public String summary() {
        return "%d statements compared (%d gave rows; failed alike: %s), %d undecided, %d differences"
                .formatted(compared, withRows, failures, undecided, differences.size());
    }

    private static void create(Copy copy, RandomSchema schema, String setting) {
        copy.client.query("RESET ALL; CREATE SCHEMA %1$s; SET search_path = %1$s; SET statement_timeout = '20s'; %2$s"
                .formatted(schemaOf(copy), setting));
        schema.statements(copy.kind).forEach(copy.client::query);
    }

    private static String schemaOf(Copy copy) {
        return "random_" + copy.kind;
    }

    private void compare(long seed, RandomQueries.Statement statement, Copy reference, List<Copy> others) {
        List<String> expected = answer(reference.client, statement);
        // PostgreSQL refuses a FULL JOIN whose condition it cannot hash, as may happen once it has simplified it.
        boolean decided = !UP_TO_THE_PLAN.matcher(expected.getFirst()).matches()
                && !expected.getFirst().startsWith("ERROR 0A000");
        for (int i = 0; decided && i < others.size(); i++) {
            List<String> actual = answer(others.get(i).client, statement);
            decided = !actual.getFirst().startsWith("ERROR 22");
            if (decided && !agree(expected, actual)) {
                int line = Arrays.mismatch(expected.toArray(), actual.toArray());
                differences.add("seed %d, %s: %s;%n  expected %s%n  but got  %s"
                        .formatted(
                                seed,
                                others.get(i).kind,
                                statement.sql(),
                                excerpt(expected, line),
                                excerpt(actual, line)));
            }
        }
        if (decided && expected.getFirst().startsWith("ERROR")) {
            failures.merge(stateOf(expected.getFirst()), 1, Integer::sum);
        }
        compared += decided ? 1 : 0;
        undecided += decided ? 0 : 1;
        withRows += decided && expected.size() > 1 ? 1 : 0;
    }

    /// Of two errors, only the SQLSTATEs must be the same.
    private static boolean agree(List<String> expected, List<String> actual) {
        String first = expected.getFirst();
        return first.startsWith("ERROR") ? actual.getFirst().startsWith(stateOf(first)) : expected.equals(actual);
    }

    private static String stateOf(String error) {
        return error.substring(0, error.indexOf(':'));
    }

    private static String excerpt(List<String> lines, int from) {
        return (lines.size() - 1) + " rows, at line " + from + " "
                + lines.subList(from, Math.min(lines.size(), from + 3));
    }

    /// An error, or the columns and then the rows. A write is rolled back.
    private static List<String> answer(Client client, RandomQueries.Statement statement) {
        List<Reply> replies = client.execute((statement.writes() ? "BEGIN; " : "") + statement.sql());
        if (statement.writes()) {
            client.query("ROLLBACK");
        }
        List<String> lines = new ArrayList<>();
        for (Reply reply : replies) {
            if (reply instanceof Reply.Failure failure) {
                return List.of("ERROR " + failure.state() + ": " + failure.message());
            }
            if (reply instanceof Reply.Rows rows) {
                rows.values()
                        .forEach(row -> lines.add(
                                row.stream().map(Comparison::canonical).collect(Collectors.joining("|"))));
                if (!statement.ordered()) {
                    Collections.sort(lines);
                }
                lines.addFirst(rows.columns().stream()
                        .map(column -> column.name() + " " + column.typeOid())
                        .toList()
                        .toString());
            }
        }
        return lines;
    }

    /// Which of several equal numbers stands for them all, 1.0 or 1.00, 0 or -0, is up to the plan.
    private static String canonical(@Nullable String value) {
        return value != null && NUMBER.matcher(value).matches()
                ? new BigDecimal(value).stripTrailingZeros().toPlainString()
                : String.valueOf(value);
    }
}
