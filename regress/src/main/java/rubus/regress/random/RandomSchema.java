package rubus.regress.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// A few small tables and one of several batches, each with a unique `id` and a history of updates and deletes.
final class RandomSchema {
    record Table(String name, List<Term> columns, boolean hasKey) {}

    private static final int SMALL_TABLES = 4;

    /// Stands for a table's kind in the statements.
    private static final String KIND = "{kind}";

    private final Dice dice;
    private final boolean huge;
    private final List<String> statements = new ArrayList<>();
    private final List<Table> small = new ArrayList<>();
    private final Table large;

    /// A `huge` large table is worth several threads.
    RandomSchema(Dice dice, boolean huge) {
        this.huge = huge;
        this.dice = dice;
        for (int i = 0; i < SMALL_TABLES; i++) {
            small.add(table("t" + i, dice.percent(8) ? dice.below(2) : dice.between(5, 20), 1));
        }
        large = table("large", 60, huge ? dice.between(1200, 2400) : dice.between(40, 80));
    }

    List<Table> small() {
        return small;
    }

    boolean isHuge() {
        return huge;
    }

    Table large() {
        return large;
    }

    /// What creates and fills the tables.
    List<String> statements(String kind) {
        return statements.stream()
                .map(statement -> statement.replace(KIND, kind))
                .toList();
    }

    private Table table(String name, int rows, int copies) {
        List<Term> columns = new ArrayList<>(List.of(new Term("id", Family.INTEGER)));
        boolean hasKey = dice.percent(50);
        StringBuilder definition = new StringBuilder(hasKey ? "id int PRIMARY KEY" : "id int");
        for (int left = dice.between(3, 7); left > 0; left--) {
            Term column = new Term("c" + columns.size(), columns.size() == 1 ? Family.INTEGER : Family.any(dice));
            columns.add(column);
            definition
                    .append(", ")
                    .append(column.sql())
                    .append(' ')
                    .append(column.family().type(dice));
        }
        List<Term> data = columns.subList(1, columns.size());
        statements.add("CREATE TABLE %s (%s) USING %s".formatted(name, definition, KIND));
        List<Integer> nullChances =
                data.stream().map(_ -> dice.oneOf(List.of(0, 15, 15, 60))).toList();
        String values = IntStream.range(0, rows)
                .mapToObj(id -> row(id, data, nullChances))
                .collect(joining(", "));
        if (rows > 0) {
            statements.add("INSERT INTO " + name + " VALUES " + values);
        }
        if (copies > 1) {
            statements.add("INSERT INTO %1$s SELECT id + %2$d * copy, %3$s FROM %1$s, generate_series(1, %4$d) copy"
                    .formatted(name, rows, data.stream().map(Term::sql).collect(joining(", ")), copies));
        }
        for (int left = dice.below(4); left > 0; left--) {
            statements.add(index(name, columns));
        }
        if (dice.percent(50)) {
            Term changed = dice.oneOf(data);
            statements.add("UPDATE %s SET %s = %s WHERE id %% 5 = 1"
                    .formatted(name, changed.sql(), changed.family().literal(dice)));
            statements.add("DELETE FROM " + name + " WHERE id % 7 = 3");
        }
        if (dice.percent(60)) {
            statements.add(dice.oneOf("ANALYZE ", "VACUUM ANALYZE ") + name);
        }
        return new Table(name, List.copyOf(columns), hasKey);
    }

    private String index(String table, List<Term> columns) {
        String key = dice.list(1, 2, () -> {
            Term part = dice.oneOf(columns);
            String function = switch (part.family()) {
                case INTEGER, NUMERIC, FLOAT -> "abs";
                case TEXT -> "lower";
                case BOOLEAN, DATE, TIMESTAMP -> "";
            };
            return (dice.percent(15) ? function : "") + "(" + part.sql() + ")"
                    + dice.oneOf("", "", " DESC", " NULLS FIRST");
        });
        Term tested = dice.oneOf(columns);
        String test = dice.percent(30)
                ? dice.oneOf(" IS NULL", " IS NOT NULL")
                : dice.oneOf(" = ", " > ", " <= ", " <> ") + tested.family().literal(dice);
        return "CREATE INDEX ON " + table + " (" + key + ")"
                + (dice.percent(30) ? " WHERE " + tested.sql() + test : "");
    }

    private String row(int id, List<Term> columns, List<Integer> nullChances) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> dice.percent(nullChances.get(i))
                        ? "NULL"
                        : columns.get(i).family().literal(dice))
                .collect(joining(", ", "(" + id + ", ", ")"));
    }
}
