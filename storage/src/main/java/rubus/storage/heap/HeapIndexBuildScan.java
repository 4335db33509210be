package rubus.storage.heap;

import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import rubus.storage.buffer.Buffer;
import rubus.storage.heap.Visibility.Fate;
import rubus.storage.page.Page;
import rubus.storage.table.IndexBuildScan;
import rubus.storage.table.ScanColumn;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;

/// Lists the versions that a new index needs. Of a HOT chain it lists only the last, under the chain's root.
final class HeapIndexBuildScan extends PageWalker implements IndexBuildScan {
    private final Transaction transaction;
    private final TransactionManager transactions;
    private final long horizon;
    private final int[] roots = HotChains.newRoots();

    /// By position in [#tuples].
    private final boolean[] deleted = new boolean[Batch.MAX_ROWS];

    private final BitSet indexed = new BitSet();
    private final TupleCopies pair = new TupleCopies();
    private final TupleFields older;
    private final TupleFields newer;
    private boolean omittedOldVersions;

    HeapIndexBuildScan(HeapTable table, Transaction transaction, List<ScanColumn> columns) {
        super(
                table,
                new TupleDecoder(table, withAddresses(columns, 1), TupleDecoder.Use.INDEX_BUILD),
                table.newBatch(withAddresses(columns, 2)));
        this.transaction = transaction;
        transactions = table.transactions();
        horizon = transactions.horizon();
        for (ScanColumn column : columns) {
            if (column instanceof ScanColumn.Value(int index)) {
                indexed.set(index);
            }
        }
        older = new TupleFields(table.layout());
        newer = new TupleFields(table.layout());
        walk(0, table.file().blockCount());
    }

    @Override
    public boolean omittedOldVersions() {
        return omittedOldVersions;
    }

    @Override
    void approach(Buffer buffer) {
        transaction.cancellation().check();
    }

    @Override
    void pick(Page page, int block) {
        HotChains.findRoots(page, transactions, roots);
        for (int item = 1, count = page.itemCount(); item <= count; item++) {
            int at = HeapPages.tupleAt(page, item);
            Fate fate = at == HeapPages.NO_TUPLE ? Fate.DEAD : Visibility.fate(page, at, transactions, horizon);
            if (fate == Fate.DEAD) {
                continue;
            }
            boolean isDeleted = Visibility.isDeletedFor(page, at, fate, transaction);
            int successor = isDeleted ? HotChains.next(page, at, transactions) : HotChains.END;
            if (successor == HotChains.END) {
                deleted[tuples.count()] = isDeleted;
                tuples.note(block, item, roots[item], page.linePointer(item));
            } else if (!omittedOldVersions) {
                omittedOldVersions = differ(page, item, successor);
            }
        }
    }

    @Override
    void finish(Batch rows, int firstTuple) {
        LongVector counts = rows.longs(rows.width() - 1);
        for (int row = 0; row < rows.size(); row++) {
            counts.setBoolean(row, !deleted[firstTuple + row]);
        }
    }

    private static List<ScanColumn> withAddresses(List<ScanColumn> columns, int count) {
        return Stream.concat(columns.stream(), Collections.nCopies(count, ScanColumn.Header.INDEX_TID).stream())
                .toList();
    }

    private boolean differ(Page page, int item, int successor) {
        pair.clear();
        pair.note(0, item, item, page.linePointer(item));
        pair.note(0, successor, item, page.linePointer(successor));
        pair.copyNoted(page);
        older.load(pair.bytes(), pair.start(0));
        newer.load(pair.bytes(), pair.start(1));
        return indexed.stream().anyMatch(column -> !Objects.equals(older.value(column), newer.value(column)));
    }
}
