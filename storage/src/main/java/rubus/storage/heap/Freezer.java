package rubus.storage.heap;

import static rubus.storage.heap.TupleHeader.XMIN_COMMITTED;
import static rubus.storage.heap.TupleHeader.XMIN_FROZEN;

import java.util.ArrayList;
import java.util.List;
import rubus.storage.page.Page;
import rubus.storage.transaction.RowLocker;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.transaction.Xid;

/// Takes old transaction ids out of use in tuple headers, so that they can be assigned again, and keeps track of the
/// oldest id that it has left in use.
///
/// A frozen xmin keeps its value, which only two flags declare meaningless. An xmax that counts for nothing is erased,
/// since a hint that says so could be lost.
final class Freezer {
    private final TransactionManager transactions;
    private final long limit;
    private long oldestLeft;

    /// @param limit ids below it are frozen; it is no higher than the horizon
    /// @param horizon no id below it can be written from now on
    Freezer(TransactionManager transactions, long limit, long horizon) {
        this.transactions = transactions;
        this.limit = limit;
        this.oldestLeft = horizon;
    }

    /// No header that has passed through here holds an unfrozen id below this.
    long oldestLeft() {
        return oldestLeft;
    }

    static boolean isFullyFrozen(Page page, int at) {
        return TupleHeader.isFrozen(TupleHeader.infomask(page, at)) && TupleHeader.xmax(page, at) == 0;
    }

    /// Freezes what it can in the header of a version that is not dead, and returns whether that changed it.
    boolean freeze(HeaderDraft header, long ownTid) {
        boolean changed = header.hasXmax() && freezeXmax(header, ownTid);
        if (header.has(XMIN_FROZEN)) {
            return changed;
        }
        if (header.xmin() < limit && header.has(XMIN_COMMITTED)) {
            header.freezeXmin();
            return true;
        }
        leave(header.xmin());
        return changed;
    }

    /// A multixact loses its ended members whatever their age, which lets it be forgotten.
    private boolean freezeXmax(HeaderDraft header, long ownTid) {
        long plain = header.plainXmax();
        if (plain >= limit) {
            leave(plain);
            return false;
        }
        List<RowLocker> claims = header.claims();
        List<RowLocker> inForce = new ArrayList<>(claims.size());
        for (RowLocker holder : claims) {
            if (Claims.isInForce(holder.claim(), transactions.status(holder.xid()))) {
                inForce.add(holder);
                leave(holder.xid());
            }
        }
        if (inForce.size() == claims.size() && inForce.size() > (plain == Xid.INVALID ? 1 : 0)) {
            return false;
        }
        header.setClaims(inForce);
        header.unlinkUnlessUpdated(ownTid);
        return true;
    }

    private void leave(long xid) {
        oldestLeft = Math.min(oldestLeft, xid);
    }
}
