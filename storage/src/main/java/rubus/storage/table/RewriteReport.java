package rubus.storage.table;

/// What a rewrite did.
///
/// @param recentlyDeadRows versions that were kept although they are deleted
/// @param frozenXid the new table's `relfrozenxid`
public record RewriteReport(long liveRows, long recentlyDeadRows, long removedRows, long frozenXid) {}
