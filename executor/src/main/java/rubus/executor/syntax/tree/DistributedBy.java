package rubus.executor.syntax.tree;

import java.util.List;

/// A DISTRIBUTED clause.
public sealed interface DistributedBy {
    record Columns(List<Identifier> columns) implements DistributedBy {}

    record Randomly() implements DistributedBy {}

    record Replicated() implements DistributedBy {}
}
