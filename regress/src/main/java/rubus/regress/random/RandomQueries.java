package rubus.regress.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Makes statements over a schema.
final class RandomQueries {
    /// A query, or a write that returns rows; `ordered` if the order of its rows is fixed.
    record Statement(String sql, boolean ordered, boolean writes) {}

    /// All or part of FROM.
    ///
    /// @param identity see [RandomWindows]
    private record From(String sql, List<Term> columns, List<String> identity) {}

    private final Dice dice;
    private final RandomSchema schema;
    private final List<RandomSchema.Table> commonTables = new ArrayList<>();
    private int aliases;

    /// Whether the next table is to be the large one.
    private boolean largeIsDue;

    RandomQueries(Dice dice, RandomSchema schema) {
        this.dice = dice;
        this.schema = schema;
    }

    Statement next() {
        aliases = 0;
        commonTables.clear();
        String with = dice.maybe(15, this::with);
        if (dice.percent(5)) {
            return new Statement(with + write(), false, true);
        }
        if (dice.percent(3)) {
            return new Statement((with.isEmpty() && dice.percent(60)) ? merge() : with + upsert(), false, true);
        }
        if (dice.percent(3)) {
            return new Statement(with + topRanks(), false, false);
        }
        if (dice.percent(schema.isHuge() ? 12 : 6)) {
            return new Statement(with + summary(), false, false);
        }
        largeIsDue = !schema.isHuge() && dice.percent(6);
        List<Family> families = dice.several(1, 3, () -> Family.any(dice));
        String body = body(families, List.of(), largeIsDue ? 0 : dice.oneOf(List.of(0, 1, 1, 1, 2)));
        boolean ordered = dice.percent(30);
        return new Statement(
                with + body + (ordered ? totalOrder(families) + dice.maybe(50, this::limit) : ""), ordered, false);
    }

    String query(List<Family> families, List<Term> outer, int nesting) {
        return body(families, outer, nesting) + dice.maybe(12, () -> totalOrder(families) + limit());
    }

    String scalar(Family family, List<Term> outer, int nesting) {
        if (dice.percent(40)) {
            return "(" + body(List.of(family), outer, nesting) + totalOrder(List.of(family)) + " LIMIT 1)";
        }
        From from = from(outer, nesting);
        return "(SELECT " + expressions(from.columns, List.of(), 0).aggregate(family) + " FROM " + from.sql
                + where(from, outer, nesting) + ")";
    }

    private String with() {
        List<Family> families = dice.several(1, 3, () -> Family.any(dice));
        String definition = "WITH shared AS " + dice.oneOf("", "MATERIALIZED ", "NOT MATERIALIZED ") + "("
                + query(families, List.of(), 0) + ") ";
        if (dice.percent(25)) {
            families = List.of(Family.INTEGER, Family.INTEGER);
            definition =
                    "WITH RECURSIVE shared (v0, v1) AS (SELECT c1::int4, 0 FROM %s WHERE id < 4 %s SELECT t.c1::int4, v1 + 1 FROM shared %s JOIN %s t ON t.id = v0 WHERE v1 < 3) "
                            .formatted(
                                    dice.oneOf(schema.small()).name(),
                                    dice.oneOf("UNION", "UNION ALL"),
                                    dice.oneOf("INNER", "LEFT"),
                                    dice.oneOf(schema.small()).name());
        }
        commonTables.add(new RandomSchema.Table("shared", outputs(families), false));
        return definition;
    }

    /// Few rows from many: the large table, perhaps joined to itself and to a small one, in groups or by its first
    /// rows.
    private String summary() {
        From from = aliased(schema.large().name(), schema.large().columns(), true);
        if (dice.percent(40)) {
            From other = aliased(schema.large().name(), schema.large().columns(), true);
            String key = dice.oneOf(
                    from.identity.getFirst(), from.identity.getFirst() + " * 3", asInteger(dice.oneOf(from.columns)));
            String on = key + " = " + other.identity.getFirst()
                    + dice.maybe(
                            40,
                            () -> " AND "
                                    + expressions(other.columns, List.of(), 0).condition());
            from = new From(
                    from.sql + dice.oneOf(" JOIN ", " LEFT JOIN ", " RIGHT JOIN ") + other.sql + " ON " + on,
                    concat(from.columns, other.columns),
                    List.of());
        }
        if (dice.percent(40)) {
            From small = item(List.of(), 0);
            from = new From(
                    from.sql + dice.oneOf(" JOIN ", " LEFT JOIN ") + small.sql + " ON "
                            + link(from.columns, small.columns, " = "),
                    concat(from.columns, small.columns),
                    List.of());
        }
        RandomExpressions rows = expressions(from.columns, List.of(), 0);
        String clauses = " FROM " + from.sql + where(from, List.of(), 0);
        List<Family> families = dice.several(0, 3, rows::anyFamily);
        List<String> values = families.stream()
                .map(family -> "coalesce(" + rows.of(family, dice.below(3)) + ")")
                .toList();
        String aggregates = dice.list(1, 3, () -> rows.aggregate(rows.anyFamily()));
        if (families.isEmpty()) {
            return "SELECT " + aggregates + clauses;
        }
        String keys = String.join(", ", values);
        return "SELECT "
                + (dice.percent(25) ? keys + clauses : keys + ", " + aggregates + clauses + " GROUP BY " + keys)
                + totalOrder(families) + " LIMIT " + dice.between(1, 200);
    }

    private String upsert() {
        RandomSchema.Table table = dice.oneOf(schema.small());
        From target = aliased(table.name(), table.columns(), true);
        List<Term> both = concat(
                target.columns,
                table.columns().stream()
                        .map(column -> new Term("excluded." + column.sql(), column.family()))
                        .toList());
        RandomExpressions pair = expressions(both, List.of(), 1);
        String action = (!table.hasKey() || dice.percent(30))
                ? "DO NOTHING"
                : "(id) DO UPDATE " + assignment(table, pair) + dice.maybe(50, () -> " WHERE " + pair.condition());
        return "INSERT INTO %s (id, c1) SELECT id + %d, c1 FROM %s ON CONFLICT %s RETURNING *"
                .formatted(
                        target.sql.replace(" ", " AS "),
                        dice.below(9),
                        dice.oneOf(schema.small()).name(),
                        action);
    }

    private String merge() {
        RandomSchema.Table table = dice.oneOf(schema.small());
        RandomSchema.Table other = dice.oneOf(schema.small());
        From target = aliased(table.name(), table.columns(), true);
        From source = aliased(other.name(), other.columns(), true);
        RandomExpressions pair = expressions(concat(target.columns, source.columns), List.of(), 1);
        RandomExpressions alone = expressions(source.columns, List.of(), 1);
        String clauses = String.join(
                "",
                dice.several(
                        1,
                        3,
                        () -> dice.percent(65)
                                ? " WHEN MATCHED AND " + pair.condition() + " THEN "
                                        + dice.oneOf("DELETE", "DO NOTHING", "UPDATE " + assignment(table, pair))
                                : " WHEN NOT MATCHED AND " + alone.condition() + " THEN INSERT (id, c1) VALUES (100 + "
                                        + source.identity.getFirst() + ", " + alone.of(Family.INTEGER, 1) + ")"));
        return "MERGE INTO %s USING %s ON %s = %s + %d%s; TABLE %s"
                .formatted(
                        target.sql,
                        source.sql,
                        target.identity.getFirst(),
                        source.identity.getFirst(),
                        dice.below(5),
                        clauses,
                        table.name());
    }

    private String assignment(RandomSchema.Table table, RandomExpressions values) {
        Term column = table.columns().get(dice.between(1, table.columns().size() - 1));
        return "SET " + column.sql() + " = " + values.of(column.family(), 2);
    }

    private String topRanks() {
        largeIsDue = !schema.isHuge() && dice.percent(30);
        From from = from(List.of(), 0);
        RandomExpressions rows = expressions(from.columns, List.of(), 0);
        String window = dice.maybe(80, () -> "PARTITION BY " + rows.of(rows.anyFamily(), 1)) + " ORDER BY "
                + dice.list(1, 2, () -> rows.of(rows.anyFamily(), 1) + rows.direction());
        return "SELECT * FROM (SELECT %s, rank() OVER (%s) AS place FROM %s) ranked WHERE place %s %d"
                .formatted(dice.oneOf(from.columns).sql(), window, from.sql, dice.oneOf("<", "<=", "="), dice.below(6));
    }

    private String write() {
        RandomSchema.Table table = dice.oneOf(schema.small());
        From target = aliased(table.name(), table.columns(), true);
        String change = dice.percent(40)
                ? "DELETE FROM " + target.sql
                : "UPDATE " + target.sql + " " + assignment(table, expressions(target.columns, List.of(), 1));
        return change + where(target, List.of(), 1) + " RETURNING *";
    }

    private String body(List<Family> families, List<Term> outer, int nesting) {
        if (!dice.percent(10)) {
            return select(families, outer, nesting);
        }
        return "(" + query(families, outer, nesting) + ")" + dice.oneOf(" UNION", " UNION", " INTERSECT", " EXCEPT")
                + dice.oneOf(" (", " ALL (") + query(families, outer, nesting) + ")";
    }

    private String select(List<Family> families, List<Term> outer, int nesting) {
        From from = from(outer, nesting);
        String clauses = " FROM " + from.sql + where(from, outer, nesting);
        RandomExpressions rows = expressions(from.columns, outer, nesting);
        List<String> identity = from.identity;
        if (dice.percent(30)) {
            RandomExpressions local = expressions(from.columns, List.of(), 0);
            List<Term> keys = dice.several(0, 3, () -> dice.oneOf(from.columns));
            List<Term> terms = new ArrayList<>(keys);
            families.forEach(family -> terms.add(new Term(local.aggregate(family), family)));
            String grouping = keys.stream().map(Term::sql).collect(joining(", "));
            boolean sets = !keys.isEmpty() && dice.percent(25);
            if (sets) {
                terms.add(new Term("grouping(" + grouping + ")", Family.INTEGER));
                grouping = dice.oneOf("ROLLUP (%s)", "CUBE (%s)", "GROUPING SETS (%s, ())")
                        .formatted(grouping);
            } else if (dice.percent(25)) {
                Family family = local.anyFamily();
                terms.add(new Term("coalesce(" + local.of(family, 2) + ")", family));
                grouping += (keys.isEmpty() ? "" : ", ") + terms.getLast().sql();
            }
            identity = List.of();
            rows = rows.over(terms, concat(keys, outer));
            clauses += " GROUP BY " + (grouping.isEmpty() ? "()" : grouping)
                    + (dice.percent(25) ? " HAVING " + rows.condition() : "");
        }
        RandomWindows windows = dice.percent(20) ? new RandomWindows(dice, rows, identity) : null;
        List<String> targets = new ArrayList<>();
        for (Term output : outputs(families)) {
            String value = windows != null && dice.percent(70)
                    ? windows.call(output.family())
                    : rows.of(output.family(), dice.oneOf(List.of(0, 0, 1, 1, 2, 4)));
            targets.add(value + " AS " + output.sql());
        }
        String list = String.join(", ", targets) + clauses;
        return dice.percent(3)
                ? "SELECT * FROM (SELECT DISTINCT ON (1) " + list + totalOrder(families) + ") firsts"
                : "SELECT " + dice.maybe(10, () -> "DISTINCT ") + list;
    }

    private String where(From from, List<Term> outer, int nesting) {
        List<String> conditions = new ArrayList<>();
        if (!outer.isEmpty() && dice.percent(60)) {
            conditions.add(link(from.columns, outer, dice.percent(80) ? " = " : " < "));
        }
        if (dice.percent(55)) {
            conditions.add(expressions(from.columns, outer, nesting).condition());
        }
        return conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
    }

    private From from(List<Term> outer, int nesting) {
        From from = item(outer, nesting);
        for (int joins = dice.oneOf(outer.isEmpty() ? List.of(0, 0, 1, 1, 2, 3) : List.of(0, 0, 0, 1));
                joins > 0;
                joins--) {
            from = join(from, outer, nesting);
        }
        return from;
    }

    private From join(From left, List<Term> outer, int nesting) {
        String kind = dice.oneOf(" JOIN ", " JOIN ", " LEFT JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN ");
        boolean lateral = nesting > 0 && (kind.equals(" JOIN ") || kind.equals(" LEFT JOIN ")) && dice.percent(15);
        From right = lateral ? derived("LATERAL ", concat(left.columns, outer), nesting - 1) : item(outer, nesting);
        if (!lateral && dice.percent(10)) {
            From nested = join(right, outer, 0);
            right = new From("(" + nested.sql + ")", nested.columns, nested.identity);
        }
        List<Term> columns = concat(left.columns, right.columns);
        String on = link(left.columns, right.columns, kind.equals(" FULL JOIN ") || dice.percent(90) ? " = " : " > ")
                + dice.maybe(
                        30, () -> " AND " + expressions(columns, outer, nesting).condition());
        boolean identified = !left.identity.isEmpty() && !right.identity.isEmpty();
        return new From(
                left.sql + kind + right.sql + " ON " + on,
                columns,
                identified ? concat(left.identity, right.identity) : List.of());
    }

    /// Compares a term of each list, as integers if no two are of one family.
    private String link(List<Term> left, List<Term> right, String operator) {
        Term one = dice.oneOf(left);
        List<Term> alike =
                right.stream().filter(term -> term.family() == one.family()).toList();
        if (!alike.isEmpty()) {
            return one.sql() + operator + dice.oneOf(alike).sql();
        }
        return asInteger(one) + operator + asInteger(dice.oneOf(right));
    }

    private static String asInteger(Term term) {
        return switch (term.family()) {
            case INTEGER -> term.sql();
            case NUMERIC, FLOAT, BOOLEAN -> term.sql() + "::int4";
            case TEXT -> "length(" + term.sql() + ")";
            case DATE, TIMESTAMP -> "extract(day FROM " + term.sql() + ")";
        };
    }

    private From item(List<Term> outer, int nesting) {
        if (largeIsDue) {
            largeIsDue = false;
            return aliased(schema.large().name(), schema.large().columns(), true);
        }
        if (nesting > 0 && dice.percent(18)) {
            return derived("", outer, nesting - 1);
        }
        boolean stored = commonTables.isEmpty() || dice.percent(50);
        RandomSchema.Table table = dice.oneOf(stored ? schema.small() : commonTables);
        return aliased(table.name(), table.columns(), stored);
    }

    private From derived(String prefix, List<Term> outer, int nesting) {
        List<Family> families = dice.several(1, 3, () -> Family.any(dice));
        return aliased(prefix + "(" + query(families, outer, nesting) + ")", outputs(families), false);
    }

    private From aliased(String item, List<Term> columns, boolean hasId) {
        String alias = "a" + aliases++;
        return new From(
                item + " " + alias,
                columns.stream()
                        .map(column -> new Term(alias + "." + column.sql(), column.family()))
                        .toList(),
                hasId ? List.of(alias + ".id") : List.of());
    }

    private RandomExpressions expressions(List<Term> local, List<Term> outer, int nesting) {
        List<Term> visible = concat(local, outer);
        return new RandomExpressions(dice, this, dice.percent(70) ? local : visible, visible, nesting);
    }

    private String totalOrder(List<Family> families) {
        RandomExpressions none = expressions(List.of(), List.of(), 0);
        return IntStream.rangeClosed(1, families.size())
                .mapToObj(column -> column + none.direction())
                .collect(joining(", ", " ORDER BY ", ""));
    }

    private String limit() {
        return " LIMIT " + dice.below(9) + dice.maybe(30, () -> " OFFSET " + dice.below(4));
    }

    private static List<Term> outputs(List<Family> families) {
        return IntStream.range(0, families.size())
                .mapToObj(i -> new Term("v" + i, families.get(i)))
                .toList();
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
