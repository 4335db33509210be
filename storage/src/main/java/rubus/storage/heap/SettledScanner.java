package rubus.storage.heap;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.Buffer;
import rubus.storage.chunk.Cacheable;
import rubus.storage.chunk.Chunk;
import rubus.storage.chunk.ChunkBuilder;
import rubus.storage.chunk.ChunkCache;
import rubus.storage.chunk.ChunkKey;
import rubus.storage.chunk.ChunkScanner;
import rubus.storage.chunk.RowGroup;
import rubus.storage.filter.Screening;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.TableActivity;
import rubus.storage.table.TableScan;
import rubus.storage.table.TableScanner;
import rubus.storage.transaction.Xid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// Scans a large heap through the chunk cache, wherever its pages have settled.
///
/// A morsel's *stamp* is a 64-bit hash of its pages' log positions, so any change gives it a new one. If every version
/// in it is visible to all snapshots or to none, its rows are the same for everyone for as long as the stamp is, and
/// their columns are cached under that stamp. A morsel is only looked at for that once two scans have found the same
/// stamp, so neither a table that is read once nor one that keeps changing pays for chunks.
final class SettledScanner implements TableScanner {
    private static final int FEWEST_MORSELS = 4;
    private static final int VERDICT_COLUMN = -1;
    private static final long STAMP_MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;

    /// What is known of a morsel under one stamp.
    private record Verdict(int rows) implements Cacheable {
        static final Verdict SEEN = new Verdict(-1);
        static final Verdict UNSUITABLE = new Verdict(0);

        @Override
        public long retainedBytes() {
            return 0;
        }
    }

    private final HeapTable table;
    private final List<ScanColumn> columns;
    private final ChunkCache cache;
    private final HeapScanner plain;
    private @Nullable ChunkScanner chunks;
    private @Nullable Screening screening;
    private boolean isRestricted;

    private HeapScanner.@Nullable Scan scan;
    private int nextMorsel;
    private int endMorsel;
    private BatchSource current;

    SettledScanner(HeapTable table, List<ScanColumn> columns, ChunkCache cache) {
        this.table = table;
        this.columns = columns;
        this.cache = cache;
        plain = new HeapScanner(table, columns);
        current = plain;
    }

    @Override
    public void restrict(Screening offered) {
        screening = offered;
        isRestricted = false;
    }

    @Override
    public boolean hasScreened() {
        return current != plain;
    }

    @Override
    public void start(TableScan tableScan, int firstMorsel, int end) {
        close();
        scan = (HeapScanner.Scan) tableScan;
        boolean pays = screening != null
                && scan.morselCount() >= FEWEST_MORSELS
                && (long) scan.blocks() * Page.SIZE / 4 <= cache.capacityBytes();
        nextMorsel = pays ? firstMorsel : end;
        endMorsel = end;
        if (!pays) {
            plain.start(scan, firstMorsel, end);
        }
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = current.next();
        while (batch == null && nextMorsel < endMorsel) {
            begin(requireNonNull(scan), nextMorsel++);
            batch = current.next();
        }
        return batch;
    }

    @Override
    public void close() {
        current.close();
        current = plain;
        nextMorsel = endMorsel;
    }

    private void begin(HeapScanner.Scan pass, int morsel) {
        pass.snapshot().transaction().cancellation().check();
        Morsel rows = new Morsel(pass, morsel);
        if (rows.isCached()) {
            try {
                current = restrictedChunks();
                table.spec()
                        .activity()
                        .add(
                                TableActivity.Counter.SEQUENTIAL_ROWS,
                                requireNonNull(chunks).start(rows));
                return;
            } catch (ChunkBuilder.TooLong _) {
                current.close();
                rows.judge(Verdict.UNSUITABLE);
            }
        }
        current = plain;
        plain.start(pass, morsel, morsel + 1);
    }

    private ChunkScanner restrictedChunks() {
        if (chunks == null) {
            chunks = new ChunkScanner(table.newBatch(columns), ScanColumn.valueColumns(columns));
        }
        if (!isRestricted) {
            chunks.restrict(requireNonNull(screening), screening.summary());
            isRestricted = true;
        }
        return chunks;
    }

    private final class Morsel implements RowGroup {
        private final HeapScanner.Scan pass;
        private final int number;
        private final @Nullable Chunk[] built = new Chunk[columns.size()];
        private long stamp;
        private int rows;

        Morsel(HeapScanner.Scan pass, int number) {
            this.pass = pass;
            this.number = number;
        }

        boolean isCached() {
            visitPages(false);
            Verdict verdict = cache.find(key(VERDICT_COLUMN), stamp, Verdict.class);
            if (verdict == null) {
                judge(Verdict.SEEN);
                return false;
            }
            if (verdict != Verdict.SEEN) {
                rows = verdict.rows;
            } else if (visitPages(true)) {
                judge(new Verdict(rows));
            } else {
                return false;
            }
            return rows > 0;
        }

        void judge(Verdict verdict) {
            cache.put(key(VERDICT_COLUMN), stamp, verdict);
        }

        @Override
        public int rowCount() {
            return rows;
        }

        @Override
        public BitSet hiddenRows() {
            return new BitSet(0);
        }

        @Override
        public Chunk chunk(int position) {
            if (known(position) == null) {
                buildMissing();
            }
            return requireNonNull(built[position]);
        }

        /// Finds the stamp and, if asked to, counts the rows. Returns false at a version that has not settled.
        private boolean visitPages(boolean counts) {
            long horizon = counts ? table.transactions().horizon() : Xid.INVALID;
            stamp = 0;
            for (int block = pass.firstBlock(number); block < pass.firstBlock(number + 1); block++) {
                try (Buffer buffer = table.file().pin(block)) {
                    buffer.lockShared();
                    try {
                        stamp = stamp * STAMP_MULTIPLIER + buffer.page().lsn();
                        if (counts && !countSettled(buffer.page(), horizon)) {
                            return false;
                        }
                    } finally {
                        buffer.unlockShared();
                    }
                }
            }
            return true;
        }

        private boolean countSettled(Page page, long horizon) {
            for (int item = 1, count = page.itemCount(); item <= count; item++) {
                int pointer = page.linePointer(item);
                if (LinePointer.state(pointer) != LinePointer.NORMAL) {
                    continue;
                }
                int at = LinePointer.offset(pointer);
                Visibility.Fate fate = Visibility.fate(page, at, table.transactions(), horizon);
                if (fate == Visibility.Fate.LIVE
                        && Visibility.isVisibleToAll(page, at, table.transactions(), horizon)) {
                    rows++;
                } else if (fate != Visibility.Fate.DEAD) {
                    return false;
                }
            }
            return true;
        }

        private @Nullable Chunk known(int position) {
            if (built[position] == null) {
                Chunk chunk = cache.find(key(columns.get(position).source()), stamp);
                built[position] = chunk != null
                                && Objects.equals(chunk.type(), column(position).type())
                        ? chunk
                        : null;
            }
            return built[position];
        }

        /// Whatever has changed since the stamp was taken, the scan's snapshot still sees the rows of that time.
        private void buildMissing() {
            int[] missing = IntStream.range(0, built.length)
                    .filter(position -> known(position) == null)
                    .toArray();
            List<ScanColumn> wanted =
                    Arrays.stream(missing).mapToObj(columns::get).toList();
            ChunkBuilder values = new ChunkBuilder(table.newBatch(wanted), rows);
            try (HeapScanner scanner = new HeapScanner(table, wanted)) {
                scanner.start(pass, number, number + 1);
                for (Batch batch = scanner.next(); batch != null; batch = scanner.next()) {
                    values.rows().appendAll(batch);
                    values.checkLength();
                }
            }
            table.spec().activity().add(TableActivity.Counter.SEQUENTIAL_ROWS, -rows);
            for (int i = 0; i < missing.length; i++) {
                StoredColumn column = column(missing[i]);
                Chunk chunk = values.build(i, column.type());
                built[missing[i]] = chunk;
                if (column.missingValue() == null) {
                    cache.put(key(wanted.get(i).source()), stamp, chunk);
                }
            }
        }

        private StoredColumn column(int position) {
            return table.spec().columns().get(columns.get(position).source());
        }

        /// The last morsel is another once it has more pages.
        private ChunkKey key(int column) {
            return new ChunkKey(table.spec().file(), pass.firstBlock(number + 1), column, pass.firstBlock(number));
        }
    }
}
