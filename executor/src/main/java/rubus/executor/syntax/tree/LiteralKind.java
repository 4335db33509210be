package rubus.executor.syntax.tree;

/// The class of a literal, which decides its type before any context does.
public enum LiteralKind {
    INT4,
    INT8,
    NUMERIC,
    STRING,
    /// `B'01'` or `X'1F'`; the text begins with `b` or `x`.
    BIT_STRING
}
