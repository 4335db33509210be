package rubus.storage.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A vector of `numeric` values: scaled longs while they fit and share a scale, and objects for those that do not.
public final class DecimalVector extends Vector {
    private static final int NO_SCALE = -1;
    private static final int BYTES_PER_OBJECT = 96;

    private long[] unscaled = new long[1];
    private int scale = NO_SCALE;
    /// Where an entry is not null, it is the slot's value.
    private @Nullable Decimal @Nullable [] exceptions;

    @Override
    public Representation representation() {
        return Representation.DECIMAL;
    }

    /// Whether every value is [#unscaled] at the one [#scale].
    public boolean isUniform() {
        return exceptions == null;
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

    public Decimal get(int row) {
        int slot = slot(row);
        Decimal exception = exceptions == null ? null : exceptions[slot];
        return exception != null ? exception : Decimal.of(unscaled[slot], scale());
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
        if (scale == valueScale) {
            unscaled[row] = unscaledValue;
        } else {
            setException(row, Decimal.of(unscaledValue, valueScale));
        }
    }

    @Override
    public long retainedBytes() {
        return (long) unscaled.length * (exceptions == null ? Long.BYTES : BYTES_PER_OBJECT);
    }

    @Override
    void resize(int slots) {
        unscaled = Arrays.copyOf(unscaled, slots);
        if (exceptions != null) {
            exceptions = Arrays.copyOf(exceptions, slots);
        }
    }

    @Override
    void forgetValues() {
        scale = NO_SCALE;
        exceptions = null;
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        DecimalVector decimals = (DecimalVector) source;
        if (decimals.isUniform()) {
            set(row, decimals.unscaled(sourceRow), decimals.scale());
        } else {
            set(row, decimals.get(sourceRow));
        }
    }

    private void setException(int row, Decimal value) {
        if (exceptions == null) {
            exceptions = new Decimal[unscaled.length];
        }
        exceptions[row] = value;
    }
}
