package rubus.pax.read;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import rubus.pax.proto.ColumnDataStats;
import rubus.pax.proto.ColumnStatistics;
import rubus.pax.proto.FileColumnStatistics;
import rubus.pax.proto.FileStatistics;
import rubus.pax.statistics.BloomFilter;
import rubus.pax.statistics.Figures;
import rubus.storage.filter.Range;
import rubus.storage.filter.Zone;
import rubus.storage.table.StoredColumn;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Vector;

/// What statistics tell about a file or a group. Nothing is known of a column that was added after it was written.
final class StatisticsZone implements Zone {
    private final List<StoredColumn> columns;
    private final int columnCount;
    private final IntFunction<ColumnStatistics> statistics;

    /// A condition can name a column thousands of times, as an IN list does.
    private final Map<Integer, Range> ranges = new HashMap<>();

    private StatisticsZone(List<StoredColumn> columns, int columnCount, IntFunction<ColumnStatistics> statistics) {
        this.columns = columns;
        this.columnCount = columnCount;
        this.statistics = statistics;
    }

    static Zone ofGroup(List<StoredColumn> columns, List<ColumnStatistics> statistics) {
        return new StatisticsZone(columns, statistics.size(), statistics::get);
    }

    static Zone ofFile(List<StoredColumn> columns, FileStatistics statistics) {
        Map<Integer, ColumnStatistics> converted = new HashMap<>();
        return new StatisticsZone(
                columns,
                statistics.getColumnsCount(),
                column -> converted.computeIfAbsent(column, _ -> asOfGroup(statistics.getColumns(column))));
    }

    @Override
    public boolean mayHaveNulls(int column) {
        return column >= columnCount || statistics.apply(column).getHasNull();
    }

    @Override
    public boolean mayHaveValues(int column) {
        return column >= columnCount || !statistics.apply(column).getAllNull();
    }

    @Override
    public @Nullable Range range(int column) {
        if (column >= columnCount || !statistics.apply(column).getData().hasMinimum()) {
            return null;
        }
        return ranges.computeIfAbsent(column, _ -> {
            ColumnDataStats bounds = statistics.apply(column).getData();
            ValueType type = columns.get(column).type();
            return new Range(Figures.read(type, bounds.getMinimum()), Figures.read(type, bounds.getMaximum()));
        });
    }

    @Override
    public boolean mayContain(int column, Vector value) {
        if (column >= columnCount || !statistics.apply(column).hasBloom()) {
            return true;
        }
        ColumnStatistics known = statistics.apply(column);
        return BloomFilter.mightContain(
                known.getBloom(),
                known.getBloomBits(),
                columns.get(column).type().hash(value, 0));
    }

    private static ColumnStatistics asOfGroup(FileColumnStatistics file) {
        ColumnStatistics.Builder group = ColumnStatistics.newBuilder()
                .setAllNull(file.getAllNull())
                .setHasNull(file.getHasNull())
                .setData(file.getData());
        return (file.hasBloom() ? group.setBloom(file.getBloom()).setBloomBits(file.getBloomBits()) : group).build();
    }
}
