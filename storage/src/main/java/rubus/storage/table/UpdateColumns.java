package rubus.storage.table;

import java.util.BitSet;

/// The parts that columns play in an update. The sets must not change afterwards.
///
/// @param assigned those that the statement sets
/// @param indexed those that any index depends on; while their values stay, the row may keep its index entries
/// @param keys those in a unique index; while their values stay, `FOR KEY SHARE` does not block the update
public record UpdateColumns(BitSet assigned, BitSet indexed, BitSet keys) {}
