package rubus.pax.statistics;

import com.google.protobuf.ByteString;
import rubus.catalog.type.DataType;
import rubus.pax.proto.ColumnDataStats;
import rubus.storage.value.KeyForm;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// The least and the greatest of some values.
final class Extremes {
    private final DataType type;
    private final Vector least;
    private final Vector greatest;
    private boolean empty = true;

    Extremes(DataType type) {
        this.type = type;
        this.least = type.newVector();
        this.greatest = type.newVector();
    }

    /// Takes in the first `count` of `rows`, none of which is NULL.
    void add(Vector values, int[] rows, int count) {
        if (count == 0) {
            return;
        }
        int low = rows[0];
        int high = low;
        if (type.keyForm() == KeyForm.INTEGER) {
            LongVector integers = (LongVector) values;
            for (int i = 1; i < count; i++) {
                long value = integers.get(rows[i]);
                low = value < integers.get(low) ? rows[i] : low;
                high = value > integers.get(high) ? rows[i] : high;
            }
        } else {
            for (int i = 1; i < count; i++) {
                if (type.compare(values, rows[i], values, low) < 0) {
                    low = rows[i];
                } else if (type.compare(values, rows[i], values, high) > 0) {
                    high = rows[i];
                }
            }
        }
        widen(values, low, values, high);
    }

    void add(Extremes other) {
        if (!other.empty) {
            widen(other.least, 0, other.greatest, 0);
        }
    }

    /// Records both bounds, unless either is too long to be worth keeping.
    void describe(ColumnDataStats.Builder out) {
        if (empty) {
            return;
        }
        ByteString minimum = Figures.write(type, least);
        ByteString maximum = Figures.write(type, greatest);
        if (Math.max(minimum.size(), maximum.size()) <= Figures.LONGEST_BYTES) {
            out.setMinimum(minimum).setMaximum(maximum);
        }
    }

    private void widen(Vector lows, int low, Vector highs, int high) {
        if (empty || type.compare(lows, low, least, 0) < 0) {
            least.reset(1);
            least.copy(0, lows, low);
        }
        if (empty || type.compare(highs, high, greatest, 0) > 0) {
            greatest.reset(1);
            greatest.copy(0, highs, high);
        }
        empty = false;
    }
}
