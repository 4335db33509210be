/// Which files one segment's share of a table has, and what is being done to them.
///
/// 1. A snapshot sees a file, and one visimap of it, exactly when it sees the file's row in the [Manifest].
/// 2. No data file or visimap changes once it is written. Each is created and retired in the transaction that changes
///    its row, and a retired file stays until no snapshot is older than that transaction.
/// 3. Only the holder of the table's writer lock changes or removes a row of the manifest. Anyone may add one.
/// 4. A file number is not issued again while a snapshot, an index or the cache may refer to it ([FileNumbers]).
///
/// Begin with [Store].
@NullMarked
package rubus.pax.store;

import org.jspecify.annotations.NullMarked;
