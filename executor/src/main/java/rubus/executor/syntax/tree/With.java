package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A WITH clause.
public record With(boolean recursive, List<CommonTable> tables) {
    public static final With NONE = new With(false, List.of());

    /// One named query.
    ///
    /// @param materialized null when the statement does not say
    public record CommonTable(
            Identifier name,
            List<Identifier> columns,
            @Nullable Boolean materialized,
            Plannable statement,
            @Nullable Search search,
            @Nullable Cycle cycle) {}

    /// `SEARCH DEPTH FIRST BY columns SET sequence`, or BREADTH FIRST.
    public record Search(boolean depthFirst, List<Identifier> columns, Identifier sequence) {}

    /// `CYCLE columns SET mark TO marked DEFAULT unmarked USING path`.
    public record Cycle(
            List<Identifier> columns,
            Identifier mark,
            ValueExpression marked,
            ValueExpression unmarked,
            Identifier path) {}
}
