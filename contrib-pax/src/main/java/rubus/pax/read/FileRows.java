package rubus.pax.read;

import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.pax.format.ReadBuffer;
import rubus.pax.options.PaxSettings;
import rubus.pax.store.FileEntry;
import rubus.pax.store.Store;
import rubus.storage.error.Cancellation;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.TableSpec;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// The rows of given files, in order and without the cache, for work that reads each of them once.
///
/// A batch has the columns asked for and then the rows' addresses.
public final class FileRows implements BatchSource {
    /// A file, and the rows to leave out.
    public record Source(FileEntry file, BitSet hidden) {}

    private final Store store;
    private final Cancellation cancellation;
    private final List<ScanColumn> columns;
    private final Iterator<Source> sources;
    private final ReadBuffer buffer;
    private final Batch stored;
    private final Batch visible;
    private final int[] kept = new int[Batch.MAX_ROWS];
    private @Nullable Source source;
    private @Nullable GroupReader group;
    private int nextRow;

    public FileRows(Store store, Transaction transaction, List<ScanColumn> wanted, List<Source> sources) {
        this.store = store;
        this.cancellation = transaction.cancellation();
        this.columns = Stream.concat(wanted.stream(), Stream.of(ScanColumn.Header.CTID))
                .toList();
        this.sources = sources.iterator();
        this.buffer = new ReadBuffer(PaxSettings.get(PaxSettings.SCAN_REUSE_BUFFER_SIZE, transaction));
        this.stored = ScanColumn.newBatch(columns, store.spec().columns());
        this.visible = ScanColumn.newBatch(columns, store.spec().columns());
    }

    /// Every column of the table.
    public static List<ScanColumn> wholeRow(TableSpec spec) {
        return IntStream.range(0, spec.columns().size())
                .<ScanColumn>mapToObj(ScanColumn.Value::new)
                .toList();
    }

    @Override
    public @Nullable Batch next() {
        cancellation.check();
        while (source == null || source.hidden.nextClearBit(nextRow) >= source.file.rows()) {
            if (!sources.hasNext()) {
                return null;
            }
            source = sources.next();
            nextRow = 0;
        }
        int first = source.hidden.nextClearBit(nextRow);
        group = GroupReader.around(group, store, source.file, first, buffer);
        nextRow = Math.min(first + Batch.MAX_ROWS, group.chunkEnd(first));
        for (int position = 0; position < columns.size(); position++) {
            stored.column(position).reset(nextRow - first);
            group.read(columns.get(position), first, nextRow - first, stored.column(position), 0);
        }
        stored.setSize(nextRow - first);
        int count = 0;
        for (int row = first; row < nextRow; row++) {
            kept[count] = row - first;
            count += source.hidden.get(row) ? 0 : 1;
        }
        if (count == stored.size()) {
            return stored;
        }
        visible.gather(stored, kept, count);
        return visible;
    }
}
