package rubus.storage.transaction;

import java.util.Arrays;

/// The ids of a transaction that has one. Only its own session changes them; any thread may read them.
final class RunningTransaction {
    private static final long[] NONE = {};

    private final long xid;
    private final long distributedXid;
    private final long distributedXmin;

    /// The first `count` are the subtransactions that were not rolled back, in rising order. A reader that races
    /// with a rollback may find later slots overwritten, but only by larger ids, which do not mislead a search for
    /// the others.
    private volatile long[] subtransactions = NONE;

    private volatile int count;

    /// From before the commit record is appended until the commit log has the outcome.
    volatile boolean committing;

    RunningTransaction(long xid, long distributedXid, long distributedXmin) {
        this.xid = xid;
        this.distributedXid = distributedXid;
        this.distributedXmin = distributedXmin;
    }

    long xid() {
        return xid;
    }

    long distributedXid() {
        return distributedXid;
    }

    long distributedXmin() {
        return distributedXmin;
    }

    int subtransactionCount() {
        return count;
    }

    long subtransaction(int index) {
        return subtransactions[index];
    }

    boolean includes(long someXid) {
        int known = count;
        return someXid == xid || (known > 0 && Arrays.binarySearch(subtransactions, 0, known, someXid) >= 0);
    }

    long newestXid() {
        return count == 0 ? xid : subtransactions[count - 1];
    }

    void addSubtransaction(long subtransaction) {
        int index = count;
        long[] slots = index < subtransactions.length ? subtransactions : Arrays.copyOf(subtransactions, 2 * index + 4);
        slots[index] = subtransaction;
        subtransactions = slots;
        count = index + 1;
    }

    long removeLastSubtransaction() {
        int index = count - 1;
        count = index;
        return subtransactions[index];
    }
}
