package rubus.executor.syntax.tree;

import org.jspecify.annotations.Nullable;

/// An item of a select list or of RETURNING.
public record Target(ValueExpression expression, @Nullable String alias) {}
