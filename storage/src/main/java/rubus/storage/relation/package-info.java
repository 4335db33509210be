/// A table as a whole: its share on each segment, its indexes and its TOAST table, whatever its kind.
///
/// 1. Row addresses here name their segment. Those of a relation that lives with the coordinator name none.
/// 2. Work is done on behalf of a *connection*: the coordinator's, numbered −1, reaches every segment, and a utility
///    connection only the segment whose number it has.
/// 3. A row version is stored before its index entries, and they are gone before its address is used again.
/// 4. The copy of a replicated table on segment 0 is the one that the coordinator reads and locks. A writer changes
///    it first, so conflicts are settled there; the other copies hold the same rows, but not at the same addresses.
/// 5. Callers hold the lock on the table that their statement needs.
///
/// Begin with [StoredRelation].
@NullMarked
package rubus.storage.relation;

import org.jspecify.annotations.NullMarked;
