package rubus.executor.syntax.tree;

import org.jspecify.annotations.Nullable;

/// An item of ORDER BY, or a column of an index.
///
/// @param using the operator of `USING`, which replaces `descending`
/// @param nullsFirst null when the statement does not say
public record SortKey(
        ValueExpression expression,
        boolean descending,
        @Nullable QualifiedName using,
        @Nullable Boolean nullsFirst) {}
