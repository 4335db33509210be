package rubus.executor.plan;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ColumnStatistics;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// Answers questions about one column's values from its statistics. Values are given by their keys.
final class ColumnEstimate {
    /// How much commoner than the average a value must be for a plan to be worth making for that value alone.
    private static final double SKEW = 2;

    private final @Nullable ColumnStatistics statistics;
    private final boolean unique;
    private final double rows;

    ColumnEstimate(@Nullable ColumnStatistics statistics, boolean unique, double rows) {
        this.statistics = statistics;
        this.unique = unique;
        this.rows = rows;
    }

    static Bytes key(DataType type, Vector values, int row) {
        BytesBuilder key = new BytesBuilder();
        type.writeKey(values, row, key);
        return key.view();
    }

    double distinct(double ifUnknown) {
        if (unique) {
            return rows;
        }
        if (statistics == null || statistics.distinct() == 0) {
            return ifUnknown;
        }
        return Math.max(1, statistics.distinct() < 0 ? -statistics.distinct() * rows : statistics.distinct());
    }

    boolean isUnique() {
        return unique;
    }

    double nullShare(double ifUnknown) {
        return statistics == null ? ifUnknown : statistics.nullFraction();
    }

    /// The share of rows that has an average value.
    double averageShare(double ifUnknown) {
        return (1 - nullShare(0)) / distinct(1 / ifUnknown);
    }

    boolean isSkewed() {
        if (unique || statistics == null || statistics.commonFrequencies().isEmpty()) {
            return false;
        }
        List<Double> shares = statistics.commonFrequencies();
        return shares.getFirst() > SKEW * averageShare(1)
                || shares.getFirst() > SKEW * SKEW * shares.getLast()
                || shares.size() == 1;
    }

    boolean hasDistribution() {
        return statistics != null
                && !(statistics.histogram().isEmpty()
                        && statistics.commonValues().isEmpty());
    }

    double shareEqualTo(Bytes key) {
        ColumnStatistics known = requireNonNull(statistics);
        for (int i = 0; i < known.commonValues().size(); i++) {
            if (key(known.commonValues().get(i)).equals(key)) {
                return known.commonFrequencies().get(i);
            }
        }
        return uncommonShare(known)
                / Math.max(1, distinct(1) - known.commonValues().size());
    }

    double shareBelow(Bytes key, boolean orEqual) {
        ColumnStatistics known = requireNonNull(statistics);
        double share = uncommonShare(known) * histogramShareBelow(known.histogram(), key);
        for (int i = 0; i < known.commonValues().size(); i++) {
            int order = key(known.commonValues().get(i)).compareTo(key);
            share += order < 0 || (order == 0 && orEqual)
                    ? known.commonFrequencies().get(i)
                    : 0;
        }
        return share;
    }

    private static double uncommonShare(ColumnStatistics known) {
        double common = known.commonFrequencies().stream()
                .mapToDouble(Double::doubleValue)
                .sum();
        return Math.max(0, 1 - known.nullFraction() - common);
    }

    private static double histogramShareBelow(List<AnyValue> bounds, Bytes key) {
        if (bounds.size() < 2) {
            return 0.5;
        }
        int low = -1;
        int high = bounds.size();
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (key(bounds.get(middle)).compareTo(key) <= 0) {
                low = middle;
            } else {
                high = middle;
            }
        }
        if (low < 0 || high == bounds.size()) {
            return low < 0 ? 0 : 1;
        }
        return (low + between(key(bounds.get(low)), key(bounds.get(high)), key)) / (bounds.size() - 1);
    }

    /// Where a key lies between two others, from 0 to 1, reading the bytes in which they differ as a fraction.
    private static double between(Bytes low, Bytes high, Bytes key) {
        int shared = Math.max(0, Arrays.mismatch(low.toArray(), high.toArray()));
        double from = fraction(low, shared);
        double width = fraction(high, shared) - from;
        return width > 0 ? Math.clamp((fraction(key, shared) - from) / width, 0, 1) : 0.5;
    }

    private static double fraction(Bytes key, int from) {
        double fraction = 0;
        for (int i = Math.min(key.length(), from + Long.BYTES) - 1; i >= from; i--) {
            fraction = (fraction + Byte.toUnsignedInt(key.at(i))) / (1 << Byte.SIZE);
        }
        return fraction;
    }

    private static Bytes key(AnyValue value) {
        return key(value.type(), value.vector(), value.row());
    }
}
