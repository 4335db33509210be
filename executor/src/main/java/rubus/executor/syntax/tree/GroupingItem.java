package rubus.executor.syntax.tree;

import java.util.List;

/// An item of GROUP BY.
public sealed interface GroupingItem {
    /// An expression. `(a, b)` is a [ValueExpression.Row] that is not explicit, and `()` is such a row without fields.
    record Key(ValueExpression expression) implements GroupingItem {}

    record Sets(Kind kind, List<GroupingItem> items, int position) implements GroupingItem {}

    enum Kind {
        ROLLUP,
        CUBE,
        GROUPING_SETS
    }
}
