package rubus.storage.toast;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import rubus.storage.table.StoredColumn;
import rubus.storage.value.LengthHeader;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Scratch;
import rubus.storage.vector.Vector;

/// One row taken apart into stored values, each a range of some array, which can be replaced one by one. Values that
/// stay are never decoded, so compressed ones and TOAST pointers stay too. A subclass knows how long a tuple they make.
public abstract class RowFields {
    private static final byte[] NULL = new byte[0];

    private final List<StoredColumn> columns;
    private final byte[][] arrays;
    private final int[] starts;
    private final int[] ends;
    private final Scratch assigned = new Scratch();

    protected RowFields(List<StoredColumn> columns) {
        this.columns = columns;
        arrays = new byte[columns.size()][];
        starts = new int[arrays.length];
        ends = new int[arrays.length];
        clear();
    }

    /// The bytes that the tuple takes before its first value.
    public abstract int headerLength();

    /// The length of the tuple that these values make.
    public abstract int tupleLength();

    public final int columnCount() {
        return arrays.length;
    }

    public final StoredColumn column(int column) {
        return columns.get(column);
    }

    /// Sets every column, but those that are dropped, to a row of a batch.
    public final void assignAll(Batch rows, int row) {
        clear();
        for (int column = 0; column < arrays.length; column++) {
            if (!column(column).dropped()) {
                assign(column, rows.column(column), row);
            }
        }
    }

    /// Makes every value NULL, and lets go of the arrays.
    public final void clear() {
        Arrays.fill(arrays, NULL);
        assigned.reset();
    }

    /// Sets a column to a row of a vector, and returns whether its stored bytes differ from those that it had.
    public final boolean assign(int column, Vector values, int row) {
        boolean wasNull = isNull(column);
        if (values.isNull(row)) {
            setNull(column);
            return !wasNull;
        }
        BytesBuilder out = assigned.builder();
        int start = out.length();
        column(column).write(values, row, out, start);
        boolean same = !wasNull
                && Arrays.equals(arrays[column], starts[column], ends[column], out.array(), start, out.length());
        set(column, out.array(), start, out.length());
        return !same;
    }

    public final void set(int column, byte[] array, int start, int end) {
        arrays[column] = array;
        starts[column] = start;
        ends[column] = end;
    }

    public final void setNull(int column) {
        arrays[column] = NULL;
    }

    public final void clearDroppedColumns() {
        for (int column = 0; column < arrays.length; column++) {
            if (column(column).dropped()) {
                setNull(column);
            }
        }
    }

    public final boolean isNull(int column) {
        return arrays[column].length == 0;
    }

    public final boolean hasNulls() {
        for (int column = 0; column < arrays.length; column++) {
            if (isNull(column)) {
                return true;
            }
        }
        return false;
    }

    /// The stored bytes, header included; null for NULL.
    @Nullable
    public final Bytes value(int column) {
        return isNull(column) ? null : new Bytes(arrays[column], starts[column], size(column));
    }

    public final byte[] array(int column) {
        return arrays[column];
    }

    public final int start(int column) {
        return starts[column];
    }

    /// The bytes that a value that is not NULL takes in the tuple, without padding.
    public final int size(int column) {
        return ends[column] - starts[column];
    }

    public final boolean isExternal(int column) {
        return column(column).varies() && !isNull(column) && LengthHeader.isExternal(arrays[column], starts[column]);
    }

    /// The pointer in a column that [#isExternal].
    public final ToastPointer pointer(int column) {
        return ToastPointer.at(arrays[column], starts[column]);
    }

    /// What a value that is not NULL must be aligned to.
    public final int alignment(int column) {
        boolean packed = column(column).varies() && !LengthHeader.isLong(arrays[column], starts[column]);
        return packed ? 1 : column(column).type().alignment();
    }

    /// Where the values of the columns that `counts` accepts end, if they follow one another from `start`.
    protected final int endOfValues(int start, IntPredicate counts) {
        long end = start;
        for (int column = 0; column < arrays.length; column++) {
            if (!isNull(column) && counts.test(column)) {
                end += (-end & (alignment(column) - 1)) + size(column);
            }
        }
        return Math.clamp(end, 0, Integer.MAX_VALUE - Long.BYTES);
    }
}
