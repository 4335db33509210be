package rubus.storage.transaction;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// The transactions that were running when some writer ended. Every snapshot until the next end shares it: a
/// transaction that gets its id in between is at or above `xmax`, and so counts as running already.
final class RunningSet {
    final long xmin;

    /// One more than the newest id that had ended.
    final long xmax;

    private final long[] xids;

    /// Those of the transactions that had subtransactions.
    private final List<RunningTransaction> parents;

    /// `running` is in order of id.
    RunningSet(List<RunningTransaction> running, long xmax) {
        int count = 0;
        while (count < running.size() && running.get(count).xid() < xmax) {
            count++;
        }
        List<RunningTransaction> found = List.of();
        xids = new long[count];
        for (int i = 0; i < count; i++) {
            RunningTransaction transaction = running.get(i);
            xids[i] = transaction.xid();
            if (transaction.subtransactionCount() > 0) {
                found = found.isEmpty() ? new ArrayList<>() : found;
                found.add(transaction);
            }
        }
        this.parents = found;
        this.xmax = xmax;
        this.xmin = count == 0 ? xmax : xids[0];
    }

    boolean contains(long xid) {
        return xid >= xmin && (xid >= xmax || Arrays.binarySearch(xids, xid) >= 0 || isSubtransaction(xid));
    }

    long[] xidsExcept(long own) {
        return Arrays.stream(xids).filter(xid -> xid != own).toArray();
    }

    private boolean isSubtransaction(long xid) {
        for (int i = 0; i < parents.size(); i++) {
            if (parents.get(i).includes(xid)) {
                return true;
            }
        }
        return false;
    }
}
