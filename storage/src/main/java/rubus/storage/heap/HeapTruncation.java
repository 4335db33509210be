package rubus.storage.heap;

import java.util.List;
import rubus.storage.buffer.Buffer;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;
import rubus.storage.transaction.Transaction;

/// Gives the empty pages at a heap's end back to the file system. That needs everyone else out of the table, so it is
/// done in short steps, and given up as soon as somebody is in.
final class HeapTruncation {
    private static final int PAGES_IN_A_STEP = 1024;

    // The lock is worth taking for this many pages, or for this part of the table.
    private static final int WORTHWHILE_PAGES = 1000;
    private static final int WORTHWHILE_PART = 16;

    private final HeapTable table;
    private final Transaction transaction;
    private final List<LockTag> locks;

    HeapTruncation(HeapTable table, Transaction transaction, List<LockTag> locks) {
        this.table = table;
        this.transaction = transaction;
        this.locks = locks;
    }

    static boolean isWorthwhile(int totalPages, int pagesInUse) {
        int empty = totalPages - pagesInUse;
        return empty > 0 && empty >= Math.min(WORTHWHILE_PAGES, totalPages / WORTHWHILE_PART);
    }

    /// Cuts a file that had `pages` pages when it was vacuumed, and returns how many of those remain.
    int cut(int pages) {
        int remaining = pages;
        for (int cut = PAGES_IN_A_STEP; cut == PAGES_IN_A_STEP && !locks.isEmpty(); remaining -= cut) {
            transaction.cancellation().check();
            cut = cutUnderLocks(remaining);
        }
        return remaining;
    }

    private int cutUnderLocks(int pages) {
        int held = 0;
        try {
            while (held < locks.size() && transaction.tryLock(locks.get(held), LockMode.ACCESS_EXCLUSIVE)) {
                held++;
            }
            if (held < locks.size() || table.file().blockCount() != pages) {
                return 0;
            }
            int kept = pages;
            while (kept > 0 && pages - kept < PAGES_IN_A_STEP && retireIfEmpty(kept - 1)) {
                kept--;
            }
            if (kept < pages) {
                table.file().truncate(kept);
                table.visibility().truncate(kept);
                table.freeSpace().truncate(kept);
            }
            return pages - kept;
        } finally {
            locks.subList(0, held).forEach(lock -> transaction.unlock(lock, LockMode.ACCESS_EXCLUSIVE));
        }
    }

    /// The maps forget a page before it goes, or what they say would hold for the next page of that number.
    private boolean retireIfEmpty(int block) {
        try (Buffer buffer = table.file().pin(block)) {
            buffer.lockExclusive();
            try {
                if (!HeapPages.isEmpty(buffer.page())) {
                    return false;
                }
                table.visibility().clear(transaction.edit(), buffer);
            } finally {
                buffer.unlockExclusive();
            }
        }
        table.freeSpace().record(block, 0);
        return true;
    }
}
