package rubus.executor.maintenance;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import rubus.catalog.schema.ColumnStatistics;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.storage.error.Cancellation;
import rubus.storage.sort.MemoryRun;
import rubus.storage.sort.SortedEntries;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LittleEndian;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Works out a column's statistics from a sample of its values.
final class ColumnSummary {
    /// Longer values would bloat the statistics, and are unlikely to repeat. They count as distinct and are not listed.
    private static final int WIDEST_LISTED_BYTES = 1024;
    /// Above this share of the rows, the number of distinct values is taken to grow with the table.
    private static final double SCALING_SHARE = 0.1;

    /// Equal values, as a range of the sorted sample.
    private record Run(int start, int length) {}

    private final DataType type;
    private final Vector values;

    /// The rows of `values`, in order. They are sorted only at the end, since keys take more room than values.
    private int[] sorted = {};

    private int listed;
    private int rows;
    private int nulls;
    private long totalWidth;

    ColumnSummary(DataType type) {
        this.type = type;
        this.values = type.newVector();
    }

    /// Takes the next sampled rows, in storage order.
    void add(Vector batch, LongVector widths, int count) {
        for (int row = 0; row < count; row++, rows++) {
            if (batch.isNull(row)) {
                nulls++;
                continue;
            }
            totalWidth += widths.get(row);
            if (type.hasEquality()
                    && !(batch instanceof BytesVector bytes && bytes.length(row) > WIDEST_LISTED_BYTES)) {
                values.reserve(listed + 1);
                values.copy(listed++, batch, row);
            }
        }
    }

    /// The statistics, with at most `target` common values and histogram buckets. There must have been a row.
    ColumnStatistics finish(double tableRows, int target, Cancellation cancellation) {
        List<Run> runs = sort(cancellation);
        int present = rows - nulls;
        double nullShare = (double) nulls / rows;
        double distinct = type.hasEquality() ? distinct(runs, tableRows * (1 - nullShare)) : 0;
        List<Run> common = common(runs, distinct, tableRows, target);
        return new ColumnStatistics(
                nullShare,
                present == 0 ? Math.max(type.length(), 0) : (int) (totalWidth / present),
                distinct > SCALING_SHARE * tableRows ? -distinct / tableRows : distinct,
                common.stream().map(run -> value(sorted[run.start])).toList(),
                common.stream().map(run -> (double) run.length / rows).toList(),
                type.isOrderable() ? histogram(runs, common, target) : List.of(),
                type.isOrderable() && listed > 1 ? correlation() : null);
    }

    private List<Run> sort(Cancellation cancellation) {
        MemoryRun entries = new MemoryRun();
        BytesBuilder key = new BytesBuilder();
        for (int row = 0; row < listed; row++) {
            key.clear();
            type.writeKey(values, row, key);
            int length = key.length();
            key.extend(Integer.BYTES);
            LittleEndian.setInt(key.array(), length, row);
            entries.add(key.view().slice(0, length), key.view().slice(length, key.length()));
        }
        sorted = new int[listed];
        List<Run> runs = new ArrayList<>();
        int start = 0;
        SortedEntries ordered = entries.sort(cancellation);
        for (int rank = 0; ordered.next(); rank++) {
            sorted[rank] = LittleEndian.getInt(
                    ordered.payload().array(), ordered.payload().offset());
            if (rank == 0 || !ordered.key().equals(key.view())) {
                if (rank > 0) {
                    runs.add(new Run(start, rank - start));
                }
                start = rank;
                key.clear();
                key.append(ordered.key());
            }
        }
        if (listed > 0) {
            runs.add(new Run(start, listed - start));
        }
        return runs;
    }

    /// Haas and Stokes's estimator Duj1, which goes by how many values were seen just once.
    private double distinct(List<Run> runs, double tableValues) {
        double sampled = rows - nulls;
        double unlisted = sampled - listed;
        double seen = runs.size() + unlisted;
        double once =
                unlisted + (double) runs.stream().filter(run -> run.length == 1).count();
        if (sampled == 0) {
            return 0;
        }
        double estimate = sampled * seen / (sampled - once + once * sampled / Math.max(tableValues, sampled));
        return (double) Math.round(Math.clamp(estimate, seen, Math.max(seen, tableValues)));
    }

    /// The commonest of the values that repeat. Unless the sample has shown every row or every value, the list ends
    /// where chance could explain a value's lead over those that are left out.
    private List<Run> common(List<Run> runs, double distinct, double tableRows, int target) {
        List<Run> common = runs.stream()
                .filter(run -> run.length > 1)
                .sorted(Comparator.comparingInt(Run::length).reversed())
                .limit(target)
                .toList();
        if (rows >= tableRows || common.size() >= distinct) {
            return common;
        }
        int kept = common.size();
        double others = rows - nulls - common.stream().mapToInt(Run::length).sum();
        for (; kept > 0; kept--) {
            int count = common.get(kept - 1).length;
            others += count;
            double expected = others / Math.max(1, distinct - (kept - 1));
            // The variance of a count in a sample that is drawn without replacement.
            double variance = count * (1 - (double) count / rows) * (tableRows - rows) / (tableRows - 1);
            if (count > expected + 2 * Math.sqrt(variance) + 0.5) {
                break;
            }
        }
        return common.subList(0, kept);
    }

    private List<AnyValue> histogram(List<Run> runs, List<Run> common, int target) {
        BitSet isCommon = new BitSet();
        common.forEach(run -> isCommon.set(run.start, run.start + run.length));
        int[] rest =
                IntStream.range(0, listed).filter(rank -> !isCommon.get(rank)).toArray();
        int buckets = Math.min(target, runs.size() - common.size() - 1);
        return buckets < 1
                ? List.of()
                : IntStream.rangeClosed(0, buckets)
                        .mapToObj(bound -> value(sorted[rest[(int) ((long) bound * (rest.length - 1) / buckets)]]))
                        .toList();
    }

    /// Pearson's coefficient between each value's rank and its place in storage. Both run from 0 without gaps.
    private double correlation() {
        double count = listed;
        double sum = count * (count - 1) / 2;
        double squares = (count - 1) * count * (2 * count - 1) / 6;
        double products = 0;
        for (int rank = 0; rank < listed; rank++) {
            products += (double) rank * sorted[rank];
        }
        return (count * products - sum * sum) / (count * squares - sum * sum);
    }

    private AnyValue value(int row) {
        return new AnyValue(type, values, row);
    }
}
