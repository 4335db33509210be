package rubus.executor.plan;

import java.util.List;
import rubus.executor.logical.Expression;

/// The part of an index to read: fixed values for its leading columns, then bounds on the next.
///
/// @param lower the bounds on small values, whichever way the column is ordered
/// @param conditions what the range stands for
public record IndexRange(List<Fixed> prefix, List<Bound> lower, List<Bound> upper, List<Expression> conditions) {
    public sealed interface Fixed {}

    public record EqualTo(Expression value) implements Fixed {}

    /// Each element of the array in turn. A range has at most one of these.
    public record AnyOf(Expression array) implements Fixed {}

    public record Null() implements Fixed {}

    public record Bound(Expression value, boolean inclusive) {}
}
