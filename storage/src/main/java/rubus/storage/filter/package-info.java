/// What a scan is told about its filter, so that it can pass over rows of which it knows only a summary.
///
/// 1. A [ScanFilter] errs on one side only: it may keep a [Zone] in which no row matches, and never rejects one in
///    which a row does. A [RowTest] gives the exact answer.
/// 2. The tree knows no types. Each node carries the operations that SQL itself would apply, so it agrees with SQL on
///    NaN, signed zeros, padding and mixed types, and where an operation fails, the node knows nothing.
/// 3. Columns are those of the table, numbered from 0. A single value is row 0 of a vector that nothing changes.
///
/// Begin with [ScanFilter].
@NullMarked
package rubus.storage.filter;

import org.jspecify.annotations.NullMarked;
