package rubus.storage.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A vector of values that fit in 64 bits.
public final class LongVector extends Vector {
    private long[] values = new long[1];

    @Override
    public Representation representation() {
        return Representation.LONG;
    }

    public long get(int row) {
        return values[slot(row)];
    }

    public boolean getBoolean(int row) {
        return get(row) != 0;
    }

    public double getDouble(int row) {
        return Double.longBitsToDouble(get(row));
    }

    public void set(int row, long value) {
        values[row] = value;
    }

    public void setBoolean(int row, boolean value) {
        values[row] = value ? 1 : 0;
    }

    public void setDouble(int row, double value) {
        values[row] = Double.doubleToRawLongBits(value);
    }

    /// The slots themselves, for tight loops over a flat vector.
    public long[] slots() {
        return values;
    }

    @Override
    public void referRows(Vector source, Selection selection) {
        copyNulls(source, selection);
        LongVector from = (LongVector) source;
        int[] rows = selection.rows();
        for (int i = 0; i < selection.size(); i++) {
            values[rows[i]] = from.get(rows[i]);
        }
    }

    @Override
    boolean copySlots(int firstRow, Vector source, int @Nullable [] rows, int count) {
        if (source.isFlat()) {
            copyLongs(((LongVector) source).values, rows, values, firstRow, count);
        }
        return source.isFlat();
    }

    static void copyLongs(long[] from, int @Nullable [] rows, long[] to, int firstRow, int count) {
        if (rows == null) {
            System.arraycopy(from, 0, to, firstRow, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            to[firstRow + i] = from[rows[i]];
        }
    }

    @Override
    public long retainedBytes() {
        return (long) values.length * Long.BYTES;
    }

    @Override
    void resize(int slots) {
        values = Arrays.copyOf(values, slots);
    }

    @Override
    void forgetValues() {}

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        values[row] = ((LongVector) source).get(sourceRow);
    }
}
