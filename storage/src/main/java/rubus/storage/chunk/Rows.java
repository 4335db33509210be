package rubus.storage.chunk;

import org.jspecify.annotations.Nullable;

/// Some rows of a chunk, in rising order: consecutive ones, or a stretch of a list.
///
/// @param listed null if the rows are consecutive
/// @param first the first row, or where in the list it stands
record Rows(int @Nullable [] listed, int first, int count) {
    int get(int index) {
        return listed == null ? first + index : listed[first + index];
    }

    /// Puts these rows' values at the start of `out`.
    void read(PackedLongs values, long[] out) {
        if (listed == null) {
            values.read(first, count, out);
        } else {
            values.gather(listed, first, count, out);
        }
    }
}
