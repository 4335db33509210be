package rubus.regress.random;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Makes expressions over some terms, by filling in templates.
///
/// In a template, `#I`, `#N`, `#F`, `#T`, `#B`, `#D` and `#S` stand for an integer, numeric, float, text, boolean, date
/// and timestamp, and every `#X` for a value of one family that is chosen for the template.
///
/// @param inheritable those of the terms that a subquery may mention
/// @param nesting how many levels of subquery may follow
record RandomExpressions(Dice dice, RandomQueries queries, List<Term> terms, List<Term> inheritable, int nesting) {
    private static final Pattern HOLE = Pattern.compile("#[INFTBDSX]");

    /// In the order of the families.
    private static final String HOLE_LETTERS = "INFTBDS";

    private static final List<String> OF_ANY_FAMILY = List.of(
            "coalesce(#X, #X)",
            "nullif(#X, #X)",
            "greatest(#X, #X)",
            "least(#X, #X, #X)",
            "CASE WHEN #B THEN #X ELSE #X END",
            "CASE WHEN #B THEN #X WHEN #B THEN #X END",
            "CASE #I WHEN #I THEN #X ELSE #X END",
            "(ARRAY[#X, #X])[#I]");

    private static List<String> templates(Family family) {
        return switch (family) {
            case INTEGER ->
                List.of(
                        "(#I + #I)",
                        "(#I - #I)",
                        "(#I::int8 * #I)",
                        "(#I / nullif(#I, 0))",
                        "(#I % nullif(#I, 0))",
                        "(- #I)",
                        "abs(#I)",
                        "(#I & #I | #I)",
                        "(#I + #I * 2 - #I / 3 + #I % 4 - - #I)",
                        "length(#T)",
                        "strpos(#T, #T)",
                        "#N::int4",
                        "#F::int4",
                        "#B::int4",
                        "(#D - #D)",
                        "extract(day FROM #S)::int4",
                        "#I::text::int4");
            case NUMERIC ->
                List.of(
                        "(#N + #N)",
                        "(#N - #I)",
                        "(#N * #N)",
                        "round(#N / nullif(#N, 0), 3)",
                        "(#N % nullif(#I, 0))",
                        "round(#N)",
                        "trunc(#N, 1)",
                        "abs(#N)",
                        "ceil(#N)",
                        "#I::numeric",
                        "#F::numeric(20,2)",
                        "(#N + #I * #N - #N)",
                        "extract(dow FROM #D)");
            case FLOAT ->
                List.of(
                        "(#F + #F)",
                        "(#F - #I)",
                        "(#F * #I)",
                        "(#F / 2)",
                        "abs(#F)",
                        "floor(#F)",
                        "#I::float8",
                        "round(#N)::float8");
            case TEXT ->
                List.of(
                        "(#T || #T)",
                        "(#T || #I)",
                        "upper(#T)",
                        "lower(#T)",
                        "substr(#T, #I::int4 % 4, 2)",
                        "left(#T, #I::int4)",
                        "trim(#T)",
                        "replace(#T, #T, #T)",
                        "concat(#T, #B)",
                        "#I::text",
                        "#D::text",
                        "#N::numeric(30,1)::text",
                        "#T::varchar(2)",
                        "#T::char(3)::text");
            case BOOLEAN ->
                List.of(
                        "(#X = #X)",
                        "(#X = #X)",
                        "(#X <> #X)",
                        "(#X < #X)",
                        "(#X <= #X)",
                        "(#X > #X)",
                        "(#X >= #X)",
                        "(#I < #N)",
                        "(#I = #N)",
                        "(#F >= #I)",
                        "(#D = #S)",
                        "(#D < #S)",
                        "(#B AND #B)",
                        "(#B AND #B)",
                        "(#B OR #B)",
                        "(#B OR #B)",
                        "(NOT #B)",
                        "(#B OR NOT #B AND #B OR #X = #X IS NULL)",
                        "(#X IS NULL)",
                        "(#X IS NOT NULL)",
                        "(#B IS NOT TRUE)",
                        "(#B IS FALSE)",
                        "(#X IS DISTINCT FROM #X)",
                        "(#X IS NOT DISTINCT FROM #X)",
                        "(#X BETWEEN #X AND #X)",
                        "(#X NOT BETWEEN SYMMETRIC #X AND #X)",
                        "(#X IN (#X, #X, #X))",
                        "(#X NOT IN (#X, #X))",
                        "(#X < ALL (ARRAY[#X, #X]))",
                        "((#X, #I) < (#X, #I))",
                        "((#X, #I) IN ((#X, #I), (#X, #I)))",
                        "(#T LIKE #T || '%')",
                        "(#T NOT ILIKE '%a_')",
                        "(#T ~ '^a|b$')");
            case DATE -> List.of("(#D + #I::int4 % 50)", "(#D - 1)", "#S::date");
            case TIMESTAMP ->
                List.of(
                        "(#S + #I % 50 * interval '5 hours')",
                        "(#D - interval '1 month')", "date_trunc('day', #S)", "#D::timestamp");
        };
    }

    /// Each lacks its closing parenthesis.
    private static List<String> aggregates(Family family) {
        return switch (family) {
            case INTEGER -> List.of("count(*", "count(#T", "count(#I", "sum(#I::int4", "min(#I", "max(#I", "bit_or(#I");
            case NUMERIC -> List.of("sum(#N", "sum(#I::int8", "avg(#I", "avg(#N", "min(#N", "max(#N", "var_pop(#I");
            case FLOAT -> List.of("sum(#F", "min(#F", "max(#F");
            case BOOLEAN -> List.of("bool_and(#B", "bool_or(#B");
            case TEXT, DATE, TIMESTAMP -> List.of("min(#X", "max(#X");
        };
    }

    RandomExpressions over(List<Term> local, List<Term> inherited) {
        return new RandomExpressions(dice, queries, local, inherited, nesting);
    }

    String of(Family family, int depth) {
        if (depth <= 0 || dice.percent(20)) {
            return leaf(family);
        }
        if (nesting > 0 && dice.percent(family == Family.BOOLEAN ? 18 : 7)) {
            return family == Family.BOOLEAN && dice.percent(85)
                    ? subqueryTest(depth)
                    : queries.scalar(family, inheritable, nesting - 1);
        }
        return dice.percent(18)
                ? fill(dice.oneOf(OF_ANY_FAMILY), family, depth)
                : fill(dice.oneOf(templates(family)), anyFamily(), depth);
    }

    /// A family that some term has, most of the time.
    Family anyFamily() {
        return terms.isEmpty() || dice.percent(10)
                ? Family.any(dice)
                : dice.oneOf(terms).family();
    }

    /// Often of the plain kind that an index or a scan can take over.
    String condition() {
        if (terms.isEmpty() || dice.percent(65)) {
            return of(Family.BOOLEAN, dice.between(1, 3));
        }
        return String.join(" AND ", dice.several(1, 2, () -> {
            Term term = dice.oneOf(terms);
            return term.sql()
                    + (dice.percent(20)
                            ? " IN (" + dice.list(1, 4, () -> term.family().literal(dice)) + ")"
                            : comparison() + term.family().literal(dice).replace("::text", ""));
        }));
    }

    /// A call that may be followed by OVER.
    String plainAggregate(Family family) {
        return fill(dice.oneOf(aggregates(family)), family, dice.below(3)) + ")" + filter();
    }

    String aggregate(Family family) {
        String value = of(family, 1);
        String call = switch (dice.below(12)) {
            case 0 -> "percentile_disc(0.4) WITHIN GROUP (ORDER BY " + value + direction() + ")" + filter();
            case 1 -> "mode() WITHIN GROUP (ORDER BY " + value + ")";
            case 2 -> "(array_agg(%1$s ORDER BY %1$s%2$s))[2]".formatted(value, direction());
            case 3 ->
                family == Family.INTEGER
                        ? "count(DISTINCT " + of(anyFamily(), 1) + ")" + filter()
                        : plainAggregate(family);
            case 4 -> family == Family.NUMERIC ? "sum(DISTINCT " + value + ")" : plainAggregate(family);
            default -> plainAggregate(family);
        };
        return rounded(call, family);
    }

    /// How many digits a quotient has depends on the scales of the values, which need not be the same among equal ones.
    static String rounded(String value, Family family) {
        return family == Family.NUMERIC ? "round(" + value + ", 4)" : value;
    }

    String direction() {
        return dice.oneOf("", "", " DESC") + dice.oneOf("", "", "", " NULLS FIRST", " NULLS LAST");
    }

    private String filter() {
        return dice.maybe(15, () -> " FILTER (WHERE " + of(Family.BOOLEAN, 1) + ")");
    }

    private String comparison() {
        return dice.oneOf(" = ", " = ", " <> ", " < ", " <= ", " > ", " >= ");
    }

    private String subqueryTest(int depth) {
        List<Family> families = dice.several(1, dice.percent(15) ? 2 : 1, this::anyFamily);
        String query = "(" + queries.query(families, inheritable, nesting - 1) + "))";
        String left =
                families.stream().map(family -> of(family, depth - 2)).collect(Collectors.joining(", ", "((", ")"));
        return switch (dice.below(3)) {
            case 0 -> dice.oneOf("(EXISTS ", "(NOT EXISTS ") + query;
            case 1 -> left + dice.oneOf(" IN ", " NOT IN ") + query;
            default -> left + comparison() + dice.oneOf("ANY ", "ALL ") + query;
        };
    }

    private String leaf(Family family) {
        List<Term> fitting =
                terms.stream().filter(term -> term.family() == family).toList();
        if (!fitting.isEmpty() && dice.percent(80)) {
            return dice.oneOf(fitting).sql();
        }
        return dice.percent(8) ? "NULL::" + family.type(dice) : family.literal(dice);
    }

    private String fill(String template, Family chosen, int depth) {
        return HOLE.matcher(template).replaceAll(hole -> {
            int family = HOLE_LETTERS.indexOf(hole.group().charAt(1));
            return Matcher.quoteReplacement(
                    of(family < 0 ? chosen : List.of(Family.values()).get(family), depth - 1));
        });
    }
}
