package rubus.storage.heap;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.storage.value.LengthHeader;
import rubus.storage.value.StoredValues;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// One row taken apart into stored values, each a range of some array, which can be replaced one by one and then put
/// together by a [TupleBuilder]. Values that stay are never decoded, so compressed ones and TOAST pointers stay too.
final class TupleFields {
    private static final byte[] NULL = new byte[0];

    private final TupleLayout layout;
    private final byte[][] arrays;
    private final int[] starts;
    private final int[] ends;
    private final Scratch assigned = new Scratch();

    TupleFields(TupleLayout layout) {
        this.layout = layout;
        arrays = new byte[layout.columnCount()][];
        starts = new int[arrays.length];
        ends = new int[arrays.length];
        clear();
    }

    /// Makes every value NULL, and lets go of the arrays.
    void clear() {
        Arrays.fill(arrays, NULL);
        assigned.reset();
    }

    /// Takes apart the tuple that begins at `at`. Its bytes must not change while they are in use.
    void load(byte[] tuple, int at) {
        assigned.reset();
        int stored = TupleHeader.columnCount(tuple, at);
        int cursor = at + TupleHeader.dataOffset(tuple, at);
        for (int column = 0; column < arrays.length; column++) {
            if (column >= stored) {
                byte[] missing = Objects.requireNonNullElse(layout.missingValue(column), NULL);
                set(column, missing, 0, missing.length);
            } else if (TupleHeader.isNull(tuple, at, column)) {
                setNull(column);
            } else {
                int start = StoredValues.start(layout.length(column), layout.alignment(column), tuple, at, cursor);
                cursor = StoredValues.end(layout.length(column), tuple, start);
                set(column, tuple, start, cursor);
            }
        }
    }

    /// Sets a column to a row of a vector, and returns whether its stored bytes differ from those that it had.
    boolean assign(int column, Vector values, int row) {
        boolean wasNull = isNull(column);
        if (values.isNull(row)) {
            setNull(column);
            return !wasNull;
        }
        BytesBuilder out = assigned.builder();
        int start = out.length();
        layout.write(column, values, row, out, start);
        boolean same = !wasNull
                && Arrays.equals(arrays[column], starts[column], ends[column], out.array(), start, out.length());
        set(column, out.array(), start, out.length());
        return !same;
    }

    void set(int column, byte[] array, int start, int end) {
        arrays[column] = array;
        starts[column] = start;
        ends[column] = end;
    }

    void setNull(int column) {
        arrays[column] = NULL;
    }

    void clearDroppedColumns() {
        for (int column = 0; column < arrays.length; column++) {
            if (layout.column(column).dropped()) {
                setNull(column);
            }
        }
    }

    boolean isNull(int column) {
        return arrays[column].length == 0;
    }

    boolean hasNulls() {
        for (int column = 0; column < arrays.length; column++) {
            if (isNull(column)) {
                return true;
            }
        }
        return false;
    }

    /// The stored bytes, header included; null for NULL.
    @Nullable
    Bytes value(int column) {
        return isNull(column) ? null : new Bytes(arrays[column], starts[column], size(column));
    }

    byte[] array(int column) {
        return arrays[column];
    }

    int start(int column) {
        return starts[column];
    }

    /// The bytes that a value that is not NULL takes in the tuple, without padding.
    int size(int column) {
        return ends[column] - starts[column];
    }

    boolean isExternal(int column) {
        return layout.varies(column) && !isNull(column) && LengthHeader.isExternal(arrays[column], starts[column]);
    }

    /// The pointer in a column that [#isExternal].
    ToastPointer pointer(int column) {
        return ToastPointer.at(arrays[column], starts[column]);
    }

    /// What a value that is not NULL must be aligned to.
    int alignment(int column) {
        boolean packed = layout.varies(column) && !LengthHeader.isLong(arrays[column], starts[column]);
        return packed ? 1 : layout.alignment(column);
    }

    /// The length of the tuple that these values make.
    int tupleLength() {
        long length = TupleHeader.length(arrays.length, hasNulls());
        for (int column = 0; column < arrays.length; column++) {
            if (!isNull(column)) {
                length += (-length & (alignment(column) - 1)) + size(column);
            }
        }
        return Math.clamp(length, 0, Integer.MAX_VALUE);
    }
}
