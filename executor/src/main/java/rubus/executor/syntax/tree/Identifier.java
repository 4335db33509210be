package rubus.executor.syntax.tree;

/// A name of one part, with its place for error messages.
public record Identifier(String name, int position) {}
