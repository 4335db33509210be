package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// What produces the rows of a [Query]. `TABLE t` is `SELECT * FROM t`.
public sealed interface QueryBody {
    /// A SELECT, without the clauses that [Query] holds.
    ///
    /// @param distinct true for `DISTINCT`, with or without `ON`
    /// @param groupDistinct `GROUP BY DISTINCT`
    record Select(
            boolean distinct,
            List<ValueExpression> distinctOn,
            List<Target> targets,
            List<FromItem> from,
            @Nullable ValueExpression where,
            List<GroupingItem> groupBy,
            boolean groupDistinct,
            @Nullable ValueExpression having,
            List<NamedWindow> windows)
            implements QueryBody {}

    record Values(List<List<ValueExpression>> rows) implements QueryBody {}

    /// A chain of one operator, applied from the left to two or more operands.
    record SetOperation(SetOperator operator, boolean all, List<Query> operands) implements QueryBody {}

    enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }

    record NamedWindow(Identifier name, Window window) {}
}
