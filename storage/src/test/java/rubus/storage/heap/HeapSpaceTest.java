package rubus.storage.heap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rubus.storage.table.TestTable.AMOUNT;
import static rubus.storage.table.TestTable.NOTE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import rubus.storage.compression.ValueCompression;
import rubus.storage.file.Fork;
import rubus.storage.lock.LockMode;
import rubus.storage.page.Page;
import rubus.storage.table.FreezeLimits;
import rubus.storage.table.IndexBuildScan;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.RowReader;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.StorageStrategy;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.TableActivity.Counter;
import rubus.storage.table.TestTable;
import rubus.storage.table.TestTable.Row;
import rubus.storage.table.VacuumOptions;
import rubus.storage.table.VacuumOptions.IndexCleanup;
import rubus.storage.table.VacuumProgress;
import rubus.storage.table.VacuumReport;
import rubus.storage.table.VacuumThrottle;
import rubus.storage.table.WaitPolicy;
import rubus.storage.toast.ToastTable;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.Xid;
import rubus.storage.value.StoredType;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.Selection;

/// Where the heap puts things, and how it gets the space back.
class HeapSpaceTest extends HeapFixture {
    /// Makes a tuple of 232 bytes, of which 138 fill a page.
    private static final String NOTE_OF_A_WIDE_ROW = "x".repeat(197);

    private static final int WIDE_ROWS = 138;

    @Test
    void aPageEntersTheFreeSpaceMapWhenItIsFoundFull() {
        load(2 * WIDE_ROWS, NOTE_OF_A_WIDE_ROW);
        assertThat(heap.size(Fork.MAIN)).isEqualTo(2 * Page.SIZE);
        assertThat(heap.size(Fork.FREE_SPACE)).isEqualTo(3 * Page.SIZE);
        assertThat(heap.freeSpace().recordedRoom(0)).isEqualTo(128);
        assertThat(heap.freeSpace().recordedRoom(1)).isZero();
    }

    @Test
    void theFreeSpaceMapFindsRoomOnAnyOfItsPages() {
        FreeSpaceMap map = heap.freeSpace();
        List<Integer> blocks = List.of(3, FreeSpacePage.SLOTS - 1, FreeSpacePage.SLOTS, 2 * FreeSpacePage.SLOTS + 9);
        blocks.forEach(block -> map.record(block, 1000));
        map.summarize();
        assertThat(map.find(1000)).isEqualTo(FreeSpaceMap.NO_BLOCK);
        for (int block : blocks) {
            assertThat(map.find(896)).isEqualTo(block);
            map.record(block, 100);
        }
        assertThat(map.find(896)).isEqualTo(FreeSpaceMap.NO_BLOCK);
    }

    @Test
    void theFillfactorLeavesRoomForUpdates() {
        open(NODE, Map.of("fillfactor", "50"));
        long first = load(WIDE_ROWS, NOTE_OF_A_WIDE_ROW)[0];
        assertThat(page(0).itemCount()).isEqualTo(69);
        commit(transaction -> assertThat(update(transaction, first, AMOUNT, new Row(0, null, null)))
                .isEqualTo(Tid.of(0, 70)));
    }

    @Test
    void readersKeepTheChainOfABusyRowShort() {
        long root = load(1, "busy")[0];
        RowReader reader = heap.reader(List.of(ScanColumn.Header.CTID));
        for (int i = 0; i < 300; i++) {
            commit(transaction -> {
                Batch found = heap.newBatch(List.of(ScanColumn.Header.CTID));
                try (Snapshot snapshot = transaction.statementSnapshot()) {
                    reader.appendVisible(root, snapshot, found);
                }
                update(transaction, found.longs(0).get(0), NOTE, new Row(0, "again", null));
            });
        }
        assertThat(page(0).itemCount()).isLessThan(40);
    }

    @Test
    void anUpdateKeepsOrFreesToastValues() {
        String note = TestTable.noise(new Random(1), 3 * ToastTable.CHUNK_BYTES + 1);
        long first = load(1, note)[0];
        assertThat(countChunks()).isEqualTo(4);
        commit(transaction -> update(transaction, first, AMOUNT, new Row(0, null, null)));
        assertThat(table.chunks().spec().activity().get(Counter.INSERTED)).isEqualTo(4);
        assertThat(table.read(server.begin()).values()).containsExactly(new Row(0, note, null));
        commit(transaction -> update(transaction, Tid.of(0, 2), NOTE, new Row(0, note.substring(1), null)));
        assertThat(countChunks()).isEqualTo(3);
        commit(transaction -> delete(transaction, Tid.of(0, 3)));
        assertThat(countChunks()).isZero();
    }

    @Test
    void refusesARowThatCannotBeShortened() {
        StoredColumn plain = new StoredColumn(
                StoredType.TEXT, false, StorageStrategy.PLAIN, ValueCompression.PGLZ, StoredColumn.UNBOUNDED, null);
        table = new TestTable(
                server.engine(), new HeapAccessMethod(), NODE, List.of(TestTable.COLUMNS.getFirst(), plain), Map.of());
        assertThat(load(1, "x".repeat(32704))).containsExactly(Tid.of(0, 1));
        assertThatThrownBy(() -> load(1, "x".repeat(32705)))
                .hasMessage("row is too big: size 32744, maximum size 32736");
    }

    @Test
    void frozenRowsFillAllFrozenPages() {
        Transaction transaction = server.begin();
        List<Row> rows = Collections.nCopies(3 * WIDE_ROWS, new Row(1, NOTE_OF_A_WIDE_ROW, Decimal.ZERO));
        heap.writer()
                .insertFrozen(
                        transaction, TestTable.batchOf(rows), Selection.firstRows(rows.size()), new long[rows.size()]);
        transaction.commit();
        assertThat(heap.visibility().count(3, VisibilityMap.ALL_FROZEN)).isEqualTo(3);
        assertMapIsTruthful();
    }

    @Test
    void aCrashNeverLeavesAChangedPageAllVisible() {
        long[] tids = load(3 * WIDE_ROWS, NOTE_OF_A_WIDE_ROW);
        vacuum(freezing(), null);
        server.engine().checkpoint();
        commit(transaction -> {
            delete(transaction, tids[0]);
            command(
                    transaction,
                    snapshot -> heap.writer()
                            .lock(transaction, tids[WIDE_ROWS], snapshot, RowLockMode.SHARE, WaitPolicy.WAIT, false));
        });
        server.crashAndRecover();
        open(NODE, Map.of());
        assertThat(IntStream.range(0, 3).map(block -> heap.visibility().bits(block)))
                .containsExactly(0, 1, 3);
        assertMapIsTruthful();
    }

    @Test
    void vacuumSkipsVisiblePagesUnlessItMustFreezeThem() {
        load(40 * WIDE_ROWS, NOTE_OF_A_WIDE_ROW);
        assertThat(vacuum(plain(), null).pages().scanned()).isEqualTo(40);

        VacuumReport skipping = vacuum(plain(), null);
        assertThat(skipping.pages().scanned()).isEqualTo(1);
        assertThat(skipping.rows().live()).isEqualTo(40 * WIDE_ROWS);
        assertThat(skipping.frozenXid()).isEqualTo(skipping.previousFrozenXid());

        VacuumReport aggressive = vacuum(freezing(), null);
        assertThat(aggressive.rows().frozen()).isEqualTo(40 * WIDE_ROWS);
        assertThat(aggressive.frozenXid()).isEqualTo(server.transactions().nextXid());
        assertThat(vacuum(freezing(), null).pages().scanned()).isEqualTo(1);
    }

    @Test
    void vacuumCleansIndexesAsOftenAsItsMemoryFills() {
        long[] tids = loadAndDelete(4 * WIDE_ROWS);
        List<Long> removed = new ArrayList<>();
        VacuumOptions small = new VacuumOptions(
                plain().freezing(),
                -1,
                true,
                IndexCleanup.AUTO,
                table.locks(),
                1,
                VacuumThrottle.none(),
                new VacuumProgress());
        VacuumReport report =
                vacuum(small, isDead -> Arrays.stream(tids).filter(isDead).forEach(removed::add));
        assertThat(report.indexes().scans()).isEqualTo(4);
        assertThat(removed).isEqualTo(Arrays.stream(tids).boxed().toList());
        assertThat(heap.size(Fork.MAIN)).isZero();
        assertThat(heap.size(Fork.VISIBILITY)).isZero();
    }

    @Test
    void theFailsafeOnlyFreezes() {
        loadAndDelete(WIDE_ROWS);
        VacuumOptions urgent = VacuumOptions.of(new FreezeLimits(Xid.FIRST_NORMAL, 0, 0, 1), table.locks());
        VacuumReport report = vacuum(urgent, _ -> {
            throw new AssertionError("the indexes were cleaned");
        });
        assertThat(report.describe())
                .contains(
                        "index scan bypassed by failsafe: 1 pages from table (100.00% of total) have 138 dead item identifiers");
        assertThat(report.frozenXid()).isEqualTo(server.transactions().nextXid());
    }

    @Test
    void vacuumDoesNotTruncateUnderAReader() {
        loadAndDelete(WIDE_ROWS);
        Transaction reader = server.begin();
        reader.lock(table.locks().getFirst(), LockMode.ACCESS_SHARE);
        assertThat(vacuum(plain(), null).pages().removed()).isZero();
        reader.commit();
        assertThat(vacuum(plain(), null).pages().removed()).isEqualTo(1);
    }

    @Test
    void anIndexBuildTellsWhenAChainHidesAnOldKey() {
        long first = load(1, "old")[0];
        holdSnapshot();
        commit(transaction -> update(transaction, first, NOTE, new Row(0, "new", null)));
        for (int column : List.of(NOTE, AMOUNT)) {
            IndexBuildScan scan = heap.indexBuildScan(server.begin(), List.of(new ScanColumn.Value(column)));
            Batch entries = scan.next();
            assertThat(entries.size()).isEqualTo(1);
            assertThat(entries.longs(1).get(0)).isEqualTo(first);
            assertThat(scan.omittedOldVersions()).isEqualTo(column == NOTE);
        }
    }

    @Test
    void anOverwriteOutlastsItsTransaction() {
        long tid = load(1, "kept")[0];
        Transaction transaction = server.begin();
        Batch values = TestTable.batchOf(List.of(new Row(9, null, null)));
        BitSet id = TestTable.assigning(TestTable.ID).assigned();
        assertThat(heap.writer().overwrite(transaction, tid, values, 0, id)).isTrue();
        transaction.abort();
        assertThat(table.read(server.begin())).isEqualTo(Map.of(tid, new Row(9, "kept", Decimal.ZERO)));

        delete(server.begin(), tid);
        assertThat(heap.writer().overwrite(server.begin(), tid, values, 0, id)).isFalse();
    }

    private long[] loadAndDelete(int rows) {
        long[] tids = load(rows, NOTE_OF_A_WIDE_ROW);
        commit(transaction -> Arrays.stream(tids).forEach(tid -> delete(transaction, tid)));
        return tids;
    }

    private int countChunks() {
        Transaction transaction = server.begin();
        try (Snapshot snapshot = transaction.statementSnapshot()) {
            Batch chunks = table.chunks().scan(snapshot, List.of()).next();
            return chunks == null ? 0 : chunks.size();
        }
    }
}
