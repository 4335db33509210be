package rubus.pax.read;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.pax.format.PorcFile;
import rubus.pax.store.FileEntry;
import rubus.pax.store.Store;
import rubus.storage.filter.Range;
import rubus.storage.filter.ScanCounters;
import rubus.storage.filter.ScanFilter;
import rubus.storage.filter.Zone;
import rubus.storage.table.StoredColumn;
import rubus.storage.transaction.Transaction;

/// Describes the groups of a table's files, and judges them by a filter as a scan would.
public final class GroupSurvey {
    /// One column of one group.
    ///
    /// @param column from 0
    /// @param range null if no bounds are kept
    public record Entry(
            FileEntry file,
            int group,
            int firstRow,
            int rows,
            int deletedRows,
            boolean fileIsSkipped,
            boolean isSkipped,
            int column,
            boolean hasNulls,
            @Nullable Range range) {}

    private final Store store;
    private final SparseFilter filter;

    public GroupSurvey(Store store, ScanFilter condition, Transaction transaction) {
        this.store = store;
        this.filter = new SparseFilter(store.spec(), condition, ScanCounters.NONE, transaction);
    }

    /// Reads only the file's footer and its bitmap of deleted rows.
    public Stream<Entry> entries(FileEntry file) {
        PorcFile tail = store.tail(file);
        BitSet deleted = store.deleted(file);
        boolean fileIsSkipped = !filter.admitsFile(file, 0, file.groups());
        List<StoredColumn> columns = store.spec().columns();
        return IntStream.range(0, tail.groupCount()).boxed().flatMap(group -> {
            int first = tail.firstRow(group);
            int end = tail.firstRow(group + 1);
            int deletedRows = deleted.get(first, end).cardinality();
            boolean isSkipped = fileIsSkipped || !filter.admitsGroup(tail, group);
            Zone zone = StatisticsZone.ofGroup(columns, tail.statistics(group));
            return IntStream.range(0, columns.size())
                    .filter(column -> !columns.get(column).dropped())
                    .mapToObj(column -> new Entry(
                            file,
                            group,
                            first,
                            end - first,
                            deletedRows,
                            fileIsSkipped,
                            isSkipped,
                            column,
                            zone.mayHaveNulls(column),
                            zone.range(column)));
        });
    }
}
