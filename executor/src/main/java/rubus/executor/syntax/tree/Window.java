package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// What follows `OVER`, or `AS` in a WINDOW clause.
///
/// @param base the named window that this one is, or extends
/// @param bare whether it is just that name, without parentheses
public record Window(
        @Nullable String base,
        List<ValueExpression> partitionBy,
        List<SortKey> orderBy,
        @Nullable Frame frame,
        boolean bare,
        int position) {
    public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {}

    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    /// One end of a frame.
    ///
    /// @param offset present for [BoundKind#PRECEDING] and [BoundKind#FOLLOWING]
    public record Bound(BoundKind kind, @Nullable ValueExpression offset) {}

    /// In the order of the rows.
    public enum BoundKind {
        UNBOUNDED_PRECEDING,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING,
        UNBOUNDED_FOLLOWING
    }

    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }
}
