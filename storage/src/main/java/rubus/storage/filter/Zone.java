package rubus.storage.filter;

import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Vector;

/// What is known about some rows, such as a file or a chunk, without reading them. Answers may be looser than the
/// truth, so those that were given before some rows were deleted still hold.
public interface Zone {
    boolean mayHaveNulls(int column);

    /// Whether any row may be other than NULL.
    boolean mayHaveValues(int column);

    /// Bounds on the values that are not NULL, or null if there are none to be had. It is asked only of a column whose
    /// type has an order.
    @Nullable
    Range range(int column);

    /// Whether any row may equal `value`, which is held as the column's values are and is not NULL. Equality is that
    /// of SQL: where the type's [KeyForm][rubus.storage.value.KeyForm] is opaque, equal values can differ in their
    /// bytes, as 0 and −0, 1.0 and 1.00, or `char` values with and without padding do.
    default boolean mayContain(int column, Vector value) {
        return true;
    }
}
