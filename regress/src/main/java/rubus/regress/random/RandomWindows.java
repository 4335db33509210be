package rubus.regress.random;

import java.util.List;
import java.util.function.Supplier;

/// Makes calls of window functions.
///
/// @param identity terms that together tell all rows apart; empty if there are none
record RandomWindows(Dice dice, RandomExpressions rows, List<String> identity) {
    private static final List<String> BOUNDS =
            List.of("UNBOUNDED PRECEDING", " PRECEDING", "CURRENT ROW", " FOLLOWING", "UNBOUNDED FOLLOWING");

    String call(Family family) {
        String partition =
                dice.maybe(60, () -> "PARTITION BY " + dice.list(1, 2, () -> rows.of(rows.anyFamily(), dice.below(2))));
        Family keyFamily = rows.anyFamily();
        String order = " ORDER BY " + rows.of(keyFamily, dice.below(2)) + rows.direction();
        if (!identity.isEmpty() && dice.percent(50)) {
            String frame = dice.maybe(80, () -> frame(dice.oneOf("ROWS", "ROWS", "GROUPS"), this::count));
            return RandomExpressions.rounded(
                    inUniqueOrder(family) + " OVER (" + partition + order + ", " + String.join(", ", identity) + frame
                            + ")",
                    family);
        }
        String frame = switch (dice.below(3)) {
            case 0 -> "";
            case 1 -> frame("GROUPS", this::count);
            default ->
                switch (keyFamily) {
                    case INTEGER, NUMERIC, FLOAT -> frame("RANGE", this::count);
                    case DATE, TIMESTAMP -> frame("RANGE", () -> "'" + count() + " days'");
                    case TEXT, BOOLEAN -> " RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING";
                };
        };
        String function = family == Family.INTEGER && dice.percent(35)
                ? dice.oneOf("rank()", "dense_rank()")
                : rows.plainAggregate(family);
        return RandomExpressions.rounded(
                function + " OVER (" + partition + (frame.isEmpty() && dice.percent(50) ? "" : order) + frame + ")",
                family);
    }

    private String inUniqueOrder(Family family) {
        String value = rows.of(family, dice.below(2));
        return switch (dice.below(7)) {
            case 0 ->
                dice.oneOf("lag(", "lead(") + value
                        + dice.maybe(50, () -> ", " + dice.between(-1, 3) + ", " + rows.of(family, 0)) + ")";
            case 1 -> dice.oneOf("first_value(", "last_value(") + value + ")";
            case 2 -> "nth_value(" + value + ", " + dice.between(1, 4) + ")";
            case 3 -> family == Family.INTEGER ? dice.oneOf("row_number()", "ntile(3)") : rows.plainAggregate(family);
            default -> rows.plainAggregate(family);
        };
    }

    private String count() {
        return String.valueOf(dice.percent(85) ? dice.below(4) : dice.below(120));
    }

    private String frame(String unit, Supplier<String> offset) {
        int start = dice.below(BOUNDS.size() - 1);
        int end = dice.between(Math.max(start, 1), BOUNDS.size() - 1);
        return " " + unit + " BETWEEN " + bound(start, offset) + " AND " + bound(end, offset)
                + dice.maybe(30, () -> " EXCLUDE " + dice.oneOf("CURRENT ROW", "GROUP", "TIES"));
    }

    private static String bound(int index, Supplier<String> offset) {
        return (BOUNDS.get(index).startsWith(" ") ? offset.get() : "") + BOUNDS.get(index);
    }
}
