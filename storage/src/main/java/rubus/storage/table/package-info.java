/// The one interface behind which every kind of table stands. Nothing above it asks which kind it has.
///
/// 1. A [Table] is one segment's share of a table, and its row addresses name no segment.
/// 2. Columns are numbered from 0, dropped ones included. A batch that is written has a vector for every column.
/// 3. Callers hold the lock on the table that their statement needs; the table locks only pages and rows.
/// 4. A table is shared by all threads. Its scanners, readers and writers belong to one thread at a time, are meant
///    to be kept and reused, and hold no pin or lock between calls.
///
/// Begin with [Table].
@NullMarked
package rubus.storage.table;

import org.jspecify.annotations.NullMarked;
