package rubus.storage.heap;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.Buffer;
import rubus.storage.heap.Visibility.Fate;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.serializable.SerializableTransaction;
import rubus.storage.table.RowReader;
import rubus.storage.table.RowReader.Presence;
import rubus.storage.table.ScanColumn;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.transaction.Xid;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;

/// Fetches single versions, by the address in an index entry or by their own.
final class HeapReader implements RowReader {
    /// A reader that has had to step over this many versions prunes the page, however much room it has. A page of 32 KB
    /// would otherwise collect hundreds of versions of a busy row, and every lookup would walk them all.
    private static final int LONG_CHAIN = 32;

    private static final int SHORTCUT_STEP = 4;

    private final HeapTable table;
    private final TransactionManager transactions;
    private final TupleDecoder decoder;
    private final boolean wantsIndexTid;
    private final Pruner pruner;
    private final TupleCopies copy = new TupleCopies();
    private final ChainShortcuts shortcuts = new ChainShortcuts();
    private int versionsPassed;
    private long blocker;

    HeapReader(HeapTable table, List<ScanColumn> columns) {
        this.table = table;
        transactions = table.transactions();
        decoder = new TupleDecoder(table, columns, TupleDecoder.Use.FETCH);
        wantsIndexTid = columns.contains(ScanColumn.Header.INDEX_TID);
        pruner = new Pruner(table);
    }

    @Override
    public Presence appendVisible(long indexTid, Snapshot snapshot, Batch out) {
        if (!table.hasPageOf(indexTid)) {
            return Presence.ABSENT;
        }
        Presence presence;
        try (Buffer buffer = table.file().pin(Tid.block(indexTid))) {
            pruner.pruneIfCrowded(buffer);
            buffer.lockShared();
            try {
                presence = copyVisible(buffer, indexTid, snapshot);
            } finally {
                buffer.unlockShared();
            }
            if (versionsPassed >= LONG_CHAIN) {
                pruner.pruneIfIdle(buffer);
            }
        }
        if (presence == Presence.PRESENT) {
            decoder.decode(copy, 0, out);
        }
        return presence;
    }

    @Override
    public boolean appendIfVisible(long tid, Snapshot snapshot, Batch out) {
        return appendExact(tid, snapshot, out);
    }

    @Override
    public boolean appendVersion(long tid, Batch out) {
        return appendExact(tid, null, out);
    }

    @Override
    public long versionSeenBy(Snapshot snapshot, long tid) {
        long maker = Xid.INVALID;
        for (long version = tid; table.hasPageOf(version); ) {
            try (Buffer buffer = table.file().pin(Tid.block(version))) {
                buffer.lockShared();
                try {
                    Page page = buffer.page();
                    int at = HeapPages.tupleAt(page, Tid.item(version));
                    if (at == HeapPages.NO_TUPLE
                            || (maker != Xid.INVALID && !RowClaim.holds(page, Tid.item(version), maker))) {
                        break;
                    }
                    if (Visibility.isVisible(page, at, snapshot)) {
                        return version;
                    }
                    maker = TupleHeader.updater(page, at, transactions);
                    if (maker == Xid.INVALID || TupleHeader.ctid(page, at) == version) {
                        break;
                    }
                    version = TupleHeader.ctid(page, at);
                } finally {
                    buffer.unlockShared();
                }
            }
        }
        return tid;
    }

    @Override
    public Presence probe(long indexTid, Transaction transaction) {
        if (!table.hasPageOf(indexTid)) {
            return Presence.ABSENT;
        }
        try (Buffer buffer = table.file().pin(Tid.block(indexTid))) {
            buffer.lockShared();
            try {
                return probe(buffer.page(), Tid.item(indexTid), transaction);
            } finally {
                buffer.unlockShared();
            }
        }
    }

    @Override
    public long blocker() {
        return blocker;
    }

    private Presence copyVisible(Buffer buffer, long indexTid, Snapshot snapshot) {
        Page page = buffer.page();
        int root = Tid.item(indexTid);
        int shortcut = shortcuts.start(indexTid, snapshot);
        int item = shortcut != HotChains.END ? shortcut : HotChains.first(page, root);
        for (versionsPassed = 0; item != HotChains.END; versionsPassed++) {
            int at = page.itemOffset(item);
            if (versionsPassed % SHORTCUT_STEP == SHORTCUT_STEP - 1) {
                shortcuts.note(indexTid, page, item, snapshot);
            }
            if (Visibility.isVisible(page, at, snapshot)) {
                copy.copyOne(buffer, item, root);
                reportRead(snapshot);
                return Presence.PRESENT;
            }
            item = HotChains.next(page, at, transactions);
        }
        return absence(page, root);
    }

    private Presence probe(Page page, int root, Transaction transaction) {
        for (int item = HotChains.first(page, root); item != HotChains.END; ) {
            int at = page.itemOffset(item);
            Fate fate = Visibility.fate(page, at, transactions, Xid.INVALID);
            blocker = Visibility.decidingTransaction(page, at, fate, transaction);
            if (blocker != Xid.INVALID) {
                return Presence.IN_DOUBT;
            }
            if (!Visibility.isDeletedFor(page, at, fate, transaction)) {
                return Presence.PRESENT;
            }
            item = HotChains.next(page, at, transactions);
        }
        return absence(page, root);
    }

    /// Tells a chain that is dead to everyone from one that only has nothing for the caller.
    private Presence absence(Page page, int root) {
        int item = HotChains.first(page, root);
        if (item == HotChains.END) {
            boolean pruned = root >= 1
                    && root <= page.itemCount()
                    && LinePointer.state(page.linePointer(root)) == LinePointer.DEAD;
            return pruned ? Presence.DEAD : Presence.ABSENT;
        }
        for (; item != HotChains.END; item = HotChains.next(page, page.itemOffset(item), transactions)) {
            if (!Visibility.isSurelyDead(page, page.itemOffset(item), transactions)) {
                return Presence.ABSENT;
            }
        }
        return Presence.DEAD;
    }

    private boolean appendExact(long tid, @Nullable Snapshot snapshot, Batch out) {
        if (!table.hasPageOf(tid)) {
            return false;
        }
        try (Buffer buffer = table.file().pin(Tid.block(tid))) {
            buffer.lockShared();
            try {
                int item = Tid.item(tid);
                int at = HeapPages.tupleAt(buffer.page(), item);
                if (at == HeapPages.NO_TUPLE
                        || (snapshot != null && !Visibility.isVisible(buffer.page(), at, snapshot))) {
                    return false;
                }
                copy.copyOne(buffer, item, wantsIndexTid ? rootOf(buffer.page(), item) : item);
                if (snapshot != null) {
                    reportRead(snapshot);
                }
            } finally {
                buffer.unlockShared();
            }
        }
        decoder.decode(copy, 0, out);
        return true;
    }

    private int rootOf(Page page, int item) {
        if (!TupleHeader.isHeapOnly(page, page.itemOffset(item))) {
            return item;
        }
        int[] roots = HotChains.newRoots();
        HotChains.findRoots(page, transactions, roots);
        return roots[item];
    }

    private void reportRead(Snapshot snapshot) {
        SerializableTransaction serializable = snapshot.serializable();
        if (serializable != null) {
            serializable.readRow(table.spec().oid(), table.spec().file().segment(), copy.tid(0));
        }
    }
}
