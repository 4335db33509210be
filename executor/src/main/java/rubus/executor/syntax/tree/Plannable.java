package rubus.executor.syntax.tree;

/// A statement that is analyzed and planned, as opposed to a utility command.
public sealed interface Plannable extends Statement permits Query, Modification {}
