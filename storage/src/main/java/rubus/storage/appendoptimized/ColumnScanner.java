package rubus.storage.appendoptimized;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.storage.appendoptimized.RunSource.Stretch;
import rubus.storage.chunk.Chunk;
import rubus.storage.chunk.ChunkBuilder;
import rubus.storage.chunk.ChunkCache;
import rubus.storage.chunk.ChunkKey;
import rubus.storage.chunk.ChunkScanner;
import rubus.storage.chunk.RowGroup;
import rubus.storage.filter.ScanCounters;
import rubus.storage.filter.Screening;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.TableActivity;
import rubus.storage.table.TableScan;
import rubus.storage.table.TableScanner;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// Scans a table through the chunk cache. A file is read only for a chunk that is needed and is not there.
///
/// A segment file is cut into chunks by ordinal, at the same places for every column and every snapshot, whatever its
/// blocks are like. Only the last chunk differs between snapshots.
final class ColumnScanner implements TableScanner {

    private final AppendOptimizedTable table;
    private final List<ScanColumn> columns;
    private final ChunkCache cache;
    private final ChunkScanner chunks;

    /// Tells which rows a file has, from the blocks of a column that the scan needs anyway.
    private final FileReader layout;

    /// For each of the columns, the reader of its file.
    private final List<FileReader> readers;

    /// Reads the rows whose values are too long for chunks, and in a table of rows those that do not fill one.
    private final SequentialScanner uncached;

    private ScanCounters counters = ScanCounters.NONE;
    private @Nullable TableView view;
    private Iterator<Stretch> stretches = Collections.emptyIterator();
    private BatchSource current;

    ColumnScanner(AppendOptimizedTable table, List<ScanColumn> columns) {
        this.table = table;
        this.columns = columns;
        cache = table.engine().chunks();
        chunks = new ChunkScanner(table.newBatch(columns), ScanColumn.valueColumns(columns));
        layout = new FileReader(table, columns);
        readers = columns.stream()
                .map(column -> table.isColumnar() ? new FileReader(table, List.of(column)) : layout)
                .toList();
        uncached = new SequentialScanner(table, columns);
        current = chunks;
    }

    @Override
    public void restrict(Screening screening) {
        counters = screening.counters();
        chunks.restrict(screening, screening.summary());
    }

    @Override
    public boolean hasScreened() {
        return current == chunks;
    }

    @Override
    public void start(TableScan scan, int firstMorsel, int endMorsel) {
        close();
        SequentialScanner.Scan own = (SequentialScanner.Scan) scan;
        List<Stretch> pieces = new ArrayList<>();
        for (Stretch morsel : own.morsels().subList(firstMorsel, endMorsel)) {
            for (long first = morsel.first(); first < morsel.end(); first += Chunk.ROWS) {
                pieces.add(new Stretch(morsel.file(), first, Math.min(morsel.end(), first + Chunk.ROWS)));
            }
        }
        view = own.view();
        stretches = pieces.iterator();
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = current.next();
        while (batch == null && view != null && stretches.hasNext()) {
            view.snapshot().transaction().cancellation().check();
            begin(stretches.next(), view);
            batch = current.next();
        }
        return batch;
    }

    @Override
    public void close() {
        view = null;
        current.close();
    }

    private void begin(Stretch stretch, TableView seen) {
        if (!table.isColumnar() && stretch.end() - stretch.first() < Chunk.ROWS) {
            readUncached(stretch, seen);
            return;
        }
        layout.open(stretch.file(), seen.snapshot());
        current = chunks;
        try {
            int visible = chunks.start(new Group(stretch, seen, layout.anchor()));
            table.spec().activity().add(TableActivity.Counter.SEQUENTIAL_ROWS, visible);
        } catch (ChunkBuilder.TooLong _) {
            readUncached(stretch, seen);
        }
    }

    private void readUncached(Stretch stretch, TableView seen) {
        chunks.close();
        uncached.read(seen, List.of(stretch));
        current = uncached;
    }

    private @Nullable ValueType typeAt(int position) {
        return columns.get(position) instanceof ScanColumn.Value(int column)
                ? table.spec().columns().get(column).type()
                : null;
    }

    /// Takes rows that have consecutive numbers, and returns how many of them it has dealt with, at least one.
    @FunctionalInterface
    private interface RunTaker {
        /// @param place that of the first row in the group
        int take(long row, int count, int place);
    }

    /// The rows of one chunk.
    private final class Group implements RowGroup {
        private final Stretch stretch;
        private final TableView seen;
        private final Blocks blocks;
        private final long firstRow;
        private final long lastRow;
        /// In a table of rows, all the columns, once one has been needed.
        private @Nullable ChunkBuilder wholeRows;

        Group(Stretch stretch, TableView seen, Blocks blocks) {
            this.stretch = stretch;
            this.seen = seen;
            this.blocks = blocks;
            firstRow = rowAt(stretch.first());
            lastRow = rowAt(stretch.end() - 1);
        }

        @Override
        public int rowCount() {
            return (int) (stretch.end() - stretch.first());
        }

        @Override
        public BitSet hiddenRows() {
            BitSet hidden = new BitSet(0);
            forEachRun((row, count, place) -> {
                BitSet range = seen.range(stretch.file().number(), row).hidden();
                int from = RowAddress.placeInRange(row);
                int to = Math.min(from + count, RowAddress.RANGE_ROWS);
                for (int bit = range.nextSetBit(from); bit >= 0 && bit < to; bit = range.nextSetBit(bit + 1)) {
                    hidden.set(place + bit - from);
                }
                return to - from;
            });
            return hidden;
        }

        @Override
        public Chunk chunk(int position) {
            int file = stretch.file().number();
            if (!(columns.get(position) instanceof ScanColumn.Value(int column))
                    || column >= table.slots().get(file).widths().at(lastRow)) {
                return decode(position);
            }
            ChunkKey key = new ChunkKey(table.spec().file(), file, column, firstRow);
            Chunk chunk = cache.find(key, lastRow);
            // A column can change to a type that has the same bytes and another order.
            if (chunk == null || !Objects.equals(chunk.type(), typeAt(position))) {
                chunk = decode(position);
                cache.put(key, lastRow, chunk);
            }
            return chunk;
        }

        private Chunk decode(int position) {
            if (table.isColumnar()) {
                return read(readers.get(position), List.of(columns.get(position)))
                        .build(0, typeAt(position));
            }
            wholeRows = wholeRows != null ? wholeRows : read(layout, columns);
            return wholeRows.build(position, typeAt(position));
        }

        private ChunkBuilder read(FileReader reader, List<ScanColumn> read) {
            reader.open(stretch.file(), seen.snapshot());
            ChunkBuilder values = new ChunkBuilder(table.newBatch(read), rowCount());
            long before = reader.bytesRead();
            forEachRun((row, count, _) -> {
                int taken = reader.append(row, Math.min(count, Batch.MAX_ROWS), values.rows());
                values.checkLength();
                return taken;
            });
            counters.add("Bytes Read", reader.bytesRead() - before);
            return values;
        }

        private void forEachRun(RunTaker taker) {
            int index = blocks.holdingOrdinal(stretch.first());
            for (long ordinal = stretch.first(); ordinal < stretch.end(); ) {
                index += ordinal == blocks.ordinalOf(index + 1) ? 1 : 0;
                long row = blocks.get(index).firstRow() + ordinal - blocks.ordinalOf(index);
                long end = Math.min(stretch.end(), blocks.ordinalOf(index + 1));
                ordinal += taker.take(row, (int) (end - ordinal), (int) (ordinal - stretch.first()));
            }
        }

        private long rowAt(long ordinal) {
            int index = blocks.holdingOrdinal(ordinal);
            return blocks.get(index).firstRow() + ordinal - blocks.ordinalOf(index);
        }
    }
}
