package rubus.storage.vector;

import java.util.Arrays;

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
    public void gather(Vector source, int[] rows, int count) {
        if (source.mayHaveNulls() || !source.isFlat()) {
            super.gather(source, rows, count);
            return;
        }
        reset(count);
        long[] from = ((LongVector) source).values;
        for (int i = 0; i < count; i++) {
            values[i] = from[rows[i]];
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
