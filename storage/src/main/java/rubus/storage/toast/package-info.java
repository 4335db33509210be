/// Keeps values that are too large for a row, as chunks in a heap table with a B-tree index.
///
/// The package stands apart because every kind of table that stores whole rows uses it. [Toaster] shortens a row,
/// [ToastedValues] reads what it left, and [ToastTable] holds the chunks.
@NullMarked
package rubus.storage.toast;

import org.jspecify.annotations.NullMarked;
