package rubus.executor.syntax.tree;

import java.util.List;

/// What both CREATE INDEX and a key constraint can say about an index.
///
/// @param options its storage parameters
public record IndexClauses(List<Identifier> included, boolean nullsNotDistinct, List<Option> options) {}
