/// Keeps values that are too large for a row, as chunks in a heap table with a B-tree index.
///
/// The package stands apart because it needs both the heap and the B-tree, which know nothing of each other. See
/// [ToastTable].
@NullMarked
package rubus.storage.toast;

import org.jspecify.annotations.NullMarked;
