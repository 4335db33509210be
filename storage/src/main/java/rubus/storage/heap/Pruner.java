package rubus.storage.heap;

import static rubus.storage.heap.TupleHeader.XMIN_COMMITTED;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PageEdit;
import rubus.storage.heap.Visibility.Fate;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.table.TableActivity.Counter;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.transaction.Xid;

/// Frees the space of a page's dead versions without touching an index.
///
/// A dead heap-only version gives up its line pointer as well. A root must keep its own, which becomes a redirect to
/// the first version that is left, or a dead pointer for vacuum to free. One thread uses a pruner at a time.
final class Pruner {
    /// Readers prune a page with less room than this, or than the fillfactor keeps free.
    private static final int LOW_ROOM = Page.SIZE / 10;

    private final HeapTable table;
    private final TransactionManager transactions;

    /// Not the transaction's edit, because the workers of a parallel scan prune too. Most readers never need it.
    private @Nullable PageEdit edit;

    /// Pairs of an item and the line pointer that it is to get.
    private int[] changes = new int[0];

    private int changeCount;
    private int removed;
    private long oldestDeleter;

    Pruner(HeapTable table) {
        this.table = table;
        this.transactions = table.transactions();
    }

    /// Prunes a pinned, unlocked page if it is short of room. What this reads without the lock is only advice.
    void pruneIfCrowded(Buffer buffer) {
        Page page = buffer.page();
        if (page.pruneXid() != 0
                && ((page.flags() & HeapPages.FULL) != 0
                        || page.freeBytes() - LinePointer.BYTES < Math.max(table.reservedBytes(), LOW_ROOM))) {
            pruneIfIdle(buffer);
        }
    }

    /// Prunes a pinned, unlocked page if there is something to gain and nobody is using it.
    void pruneIfIdle(Buffer buffer) {
        if (isPrunable(buffer.page()) && buffer.tryLockExclusive()) {
            try {
                pruneIfUseful(buffer);
            } finally {
                buffer.unlockExclusive();
            }
        }
    }

    /// Prunes an exclusively locked page if there is something to gain.
    void pruneIfUseful(Buffer buffer) {
        if (isPrunable(buffer.page())) {
            table.spec().activity().add(Counter.DEAD, -countFreedItems(prune(buffer, transactions.horizon())));
        }
    }

    /// Prunes an exclusively locked page, and returns the number of versions removed.
    ///
    /// The horizon must not move meanwhile: if it did, a version could be found dead after its predecessor was not,
    /// and removing it alone would cut the chain.
    int prune(Buffer buffer, long horizon) {
        Page page = buffer.page();
        changeCount = 0;
        removed = 0;
        oldestDeleter = Long.MAX_VALUE;
        for (int item = 1, count = page.itemCount(); item <= count; item++) {
            int first = HotChains.first(page, item);
            if (first != HotChains.END) {
                planChain(page, item, first, horizon);
            } else {
                planIfAborted(page, item, horizon);
            }
        }
        int pruneXid = oldestDeleter == Long.MAX_VALUE ? 0 : (int) oldestDeleter;
        if (changeCount > 0) {
            apply(buffer, pruneXid);
        } else if (!page.isNew()) {
            page.putInt(Page.PRUNE_XID, pruneXid);
            HeapPages.hintFlag(page, HeapPages.FULL, false);
        }
        return removed;
    }

    private boolean isPrunable(Page page) {
        int pruneXid = page.pruneXid();
        return pruneXid != 0 && transactions.isBelowHorizon(transactions.widen(pruneXid));
    }

    /// Versions die in the order of their chain, so whatever precedes a dead one is dead too, whatever its ids say.
    private void planChain(Page page, int root, int first, long horizon) {
        int survivor = first;
        for (int item = first; item != HotChains.END; ) {
            int at = page.itemOffset(item);
            Fate fate = Visibility.fate(page, at, transactions, horizon);
            if (fate != Fate.DEAD && fate != Fate.RECENTLY_DEAD) {
                break;
            }
            item = HotChains.next(page, at, transactions);
            if (fate == Fate.DEAD) {
                survivor = item;
            }
        }
        for (int item = first; item != survivor; item = HotChains.next(page, page.itemOffset(item), transactions)) {
            removed++;
            if (item != root) {
                plan(item, LinePointer.UNUSED, 0);
            }
        }
        if (survivor != first) {
            plan(root, survivor == HotChains.END ? LinePointer.DEAD : LinePointer.REDIRECT, survivor);
        }
        for (int item = survivor; item != HotChains.END; ) {
            int at = page.itemOffset(item);
            long updater = TupleHeader.updater(page, at, transactions);
            if (updater == Xid.INVALID) {
                break;
            }
            if (updater >= horizon) {
                oldestDeleter = Math.min(oldestDeleter, updater);
            }
            item = HotChains.next(page, at, transactions);
        }
    }

    /// No chain leads to the heap-only version of an update that aborted.
    private void planIfAborted(Page page, int item, long horizon) {
        int at = HeapPages.tupleAt(page, item);
        if (at != HeapPages.NO_TUPLE
                && Visibility.fate(page, at, transactions, horizon) == Fate.DEAD
                && (TupleHeader.infomask(page, at) & XMIN_COMMITTED) == 0) {
            removed++;
            plan(item, LinePointer.UNUSED, 0);
        }
    }

    private void plan(int item, int state, int target) {
        if (changeCount == changes.length) {
            changes = Arrays.copyOf(changes, Math.max(16, 2 * changeCount));
        }
        changes[changeCount++] = item;
        changes[changeCount++] = LinePointer.of(target, state, 0);
    }

    /// Of the versions just removed, those that left no dead line pointer for vacuum.
    private int countFreedItems(int versions) {
        int freed = versions;
        for (int i = 1; i < changeCount; i += 2) {
            freed -= LinePointer.state(changes[i]) == LinePointer.DEAD ? 1 : 0;
        }
        return freed;
    }

    private void apply(Buffer buffer, int pruneXid) {
        if (edit == null) {
            edit = table.file().pool().newEdit();
        }
        try (PageEdit pruning = edit.on(buffer)) {
            for (int i = 0; i < changeCount; i += 2) {
                pruning.setLinePointer(changes[i], changes[i + 1]);
            }
            HeapPages.trimLinePointers(pruning, buffer.page());
            pruning.compact().putInt(Page.PRUNE_XID, pruneXid);
        }
    }
}
