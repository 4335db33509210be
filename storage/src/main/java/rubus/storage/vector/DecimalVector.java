package rubus.storage.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A vector of `numeric` values: scaled longs while they fit, best of one scale, and objects for those that do not.
public final class DecimalVector extends Vector {
    private static final int NO_SCALE = -1;
    private static final int BYTES_PER_OBJECT = 96;
    /// Copying so many slots at once costs as much as picking one.
    private static final int MOST_COPIED_PER_ROW = 8;

    private long[] unscaled = new long[1];
    private int scale = NO_SCALE;
    /// Each slot's scale, if they are [#mixed].
    private byte[] scales = new byte[0];

    private boolean mixed;
    /// Where an entry is not null, it is the slot's value.
    private @Nullable Decimal @Nullable [] exceptions;

    @Override
    public Representation representation() {
        return Representation.DECIMAL;
    }

    /// Whether every value is [#unscaled] at the one [#scale].
    public boolean isUniform() {
        return exceptions == null && !mixed;
    }

    /// Whether every value is [#unscaled] at its own [#scale(int)].
    public boolean isCompact() {
        return exceptions == null;
    }

    public int scale(int row) {
        return mixed ? scales[slot(row)] : scale();
    }

    /// The unscaled values, for the caller to fill in at this scale. No value may have been set yet.
    public long[] slotsAt(int valueScale) {
        scale = valueScale;
        return unscaled;
    }

    public int scale() {
        return Math.max(scale, 0);
    }

    public long unscaled(int row) {
        return unscaled[slot(row)];
    }

    /// The unscaled values themselves, for tight loops over a flat and uniform vector.
    public long[] slots() {
        return unscaled;
    }

    /// Resets `out` to have the selected rows' unscaled values. The vector must be uniform.
    public void copyUnscaled(Selection rows, LongVector out) {
        out.reset(rows.bound());
        out.copyNulls(this, rows);
        if (isFlat() && rows.bound() <= MOST_COPIED_PER_ROW * rows.size()) {
            System.arraycopy(unscaled, 0, out.slots(), 0, rows.bound());
            return;
        }
        for (int i = 0; i < rows.size(); i++) {
            out.set(rows.row(i), unscaled(rows.row(i)));
        }
    }

    public Decimal get(int row) {
        int slot = slot(row);
        Decimal exception = exceptions == null ? null : exceptions[slot];
        return exception != null ? exception : Decimal.of(unscaled[slot], scale(row));
    }

    public void set(int row, Decimal value) {
        if (value.isCompact()) {
            set(row, value.unscaled(), value.scale());
        } else {
            setException(row, value);
        }
    }

    public void set(int row, long unscaledValue, int valueScale) {
        if (scale == NO_SCALE) {
            scale = valueScale;
        }
        unscaled[row] = unscaledValue;
        if (mixed || scale != valueScale) {
            setScale(row, valueScale);
        }
    }

    @Override
    public void referRows(Vector source, Selection selection) {
        DecimalVector from = (DecimalVector) source;
        if (selection.isEmpty() || !from.isUniform() || from.scale == NO_SCALE || from.codes() != null) {
            super.referRows(source, selection);
            return;
        }
        int[] rows = selection.rows();
        set(rows[0], from.unscaled(rows[0]), from.scale());
        if (exceptions != null) {
            super.referRows(source, selection);
            return;
        }
        copyNulls(source, selection);
        int mask = from.isConstant() ? 0 : -1;
        for (int i = 0; i < selection.size(); i++) {
            unscaled[rows[i]] = from.unscaled[rows[i] & mask];
        }
        for (int i = 0; mixed && i < selection.size(); i++) {
            scales[rows[i]] = (byte) from.scale();
        }
    }

    @Override
    boolean copySlots(int firstRow, Vector source, int @Nullable [] rows, int count) {
        DecimalVector from = (DecimalVector) source;
        if (!from.isFlat()) {
            return false;
        }
        if (from.mixed && from.isCompact() && isCompact() && count > 0 && scale <= Byte.MAX_VALUE) {
            scale = scale == NO_SCALE ? from.scale : scale;
            mix();
            for (int i = 0; i < count; i++) {
                scales[firstRow + i] = from.scales[rows == null ? i : rows[i]];
            }
            LongVector.copyLongs(from.unscaled, rows, unscaled, firstRow, count);
            return true;
        }
        if (!from.isUniform() || mixed || (scale != from.scale && scale != NO_SCALE)) {
            return false;
        }
        LongVector.copyLongs(from.unscaled, rows, slotsAt(from.scale), firstRow, count);
        return true;
    }

    @Override
    public long retainedBytes() {
        return (long) unscaled.length * (exceptions == null ? Long.BYTES : BYTES_PER_OBJECT);
    }

    @Override
    void resize(int slots) {
        unscaled = Arrays.copyOf(unscaled, slots);
        if (mixed) {
            scales = Arrays.copyOf(scales, slots);
        }
        if (exceptions != null) {
            exceptions = Arrays.copyOf(exceptions, slots);
        }
    }

    @Override
    void forgetValues() {
        scale = NO_SCALE;
        mixed = false;
        exceptions = null;
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        DecimalVector decimals = (DecimalVector) source;
        if (decimals.isCompact()) {
            set(row, decimals.unscaled(sourceRow), decimals.scale(sourceRow));
        } else {
            set(row, decimals.get(sourceRow));
        }
    }

    private void setScale(int row, int valueScale) {
        if (Math.max(scale, valueScale) > Byte.MAX_VALUE) {
            setException(row, Decimal.of(unscaled[row], valueScale));
            return;
        }
        mix();
        scales[row] = (byte) valueScale;
    }

    private void mix() {
        if (!mixed) {
            mixed = true;
            scales = scales.length < unscaled.length ? new byte[unscaled.length] : scales;
            Arrays.fill(scales, (byte) scale);
        }
    }

    private void setException(int row, Decimal value) {
        if (exceptions == null) {
            exceptions = new Decimal[unscaled.length];
        }
        exceptions[row] = value;
    }
}
