package rubus.executor.syntax.tree;

import java.util.List;

/// EXPLAIN.
///
/// @param statement a [Plannable], CREATE TABLE AS, DECLARE or EXECUTE
public record Explain(List<Option> options, Statement statement) implements Statement {}
