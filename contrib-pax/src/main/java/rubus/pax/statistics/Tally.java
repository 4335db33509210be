package rubus.pax.statistics;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.pax.proto.ColumnDataStats;
import rubus.storage.vector.Vector;

/// The counts, bounds and sum of one column in a group or a file.
final class Tally {
    private final @Nullable Extremes extremes;
    private final @Nullable Sum sum;
    private long values;
    private long nulls;

    /// @param bounded the column's type if it is in `minmax_columns`
    Tally(@Nullable DataType bounded) {
        DataType sumType = bounded == null ? null : Sum.typeFor(bounded);
        extremes = bounded == null ? null : new Extremes(bounded);
        sum = sumType == null ? null : new Sum(sumType);
    }

    long values() {
        return values;
    }

    boolean hasNull() {
        return nulls > 0;
    }

    void add(Vector vector, int[] rows, int count, int nullCount) {
        values += count;
        nulls += nullCount;
        if (extremes != null) {
            extremes.add(vector, rows, count);
        }
        if (sum != null) {
            sum.add(vector, rows, count);
        }
    }

    void add(Tally other) {
        values += other.values;
        nulls += other.nulls;
        if (extremes != null) {
            extremes.add(requireNonNull(other.extremes));
        }
        if (sum != null) {
            sum.add(requireNonNull(other.sum));
        }
    }

    ColumnDataStats figures() {
        if (extremes == null || values == 0) {
            return ColumnDataStats.getDefaultInstance();
        }
        ColumnDataStats.Builder figures = ColumnDataStats.newBuilder();
        extremes.describe(figures);
        if (sum != null) {
            sum.describe(figures);
        }
        return figures.build();
    }
}
