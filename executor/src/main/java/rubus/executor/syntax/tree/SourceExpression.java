package rubus.executor.syntax.tree;

/// An expression that the catalog keeps, with the text that parses back to it.
public record SourceExpression(ValueExpression expression, String text) {}
