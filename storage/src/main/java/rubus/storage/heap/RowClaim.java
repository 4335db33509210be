package rubus.storage.heap;

import static rubus.storage.error.SqlState.LOCK_NOT_AVAILABLE;
import static rubus.storage.heap.TupleHeader.XMAX_INVALID;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.Buffer;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;
import rubus.storage.page.Page;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.TableSpec;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.RowLocker;
import rubus.storage.transaction.RowLocker.Claim;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.transaction.TransactionStatus;
import rubus.storage.transaction.Xid;
import rubus.storage.value.Tid;

/// Wins the right to lock, update or delete one version, and works out the version's new xmax.
///
/// The lock on a row is in its xmax, where a waiter leaves no trace. So that a stream of sharers cannot starve a
/// writer, whoever has to wait first queues for a lock on the row's address, and keeps that until its turn has come.
final class RowClaim {
    private final HeapTable table;
    private final TransactionManager transactions;
    private final HeaderDraft header;

    /// The claims on the version that are still in force, none of which conflicts once the right is won.
    private final List<RowLocker> holders = new ArrayList<>();

    private long blocker;
    private @Nullable RowLockMode ownLock;
    private long updater;

    RowClaim(HeapTable table) {
        this.table = table;
        transactions = table.transactions();
        header = new HeaderDraft(transactions);
    }

    /// The version's header as [#win] last saw it.
    HeaderDraft header() {
        return header;
    }

    /// The transaction, other than an aborted one, that has replaced or deleted the version, or [Xid#INVALID].
    long updater() {
        return updater;
    }

    /// Waits until no other transaction's claim on a version conflicts with `mode`. The page is locked exclusively
    /// when this is called and when it returns or throws, but not in between, so tuples may have moved.
    WriteOutcome win(Transaction transaction, Buffer buffer, int item, RowLockMode mode, WaitPolicy policy) {
        WriteOutcome outcome = examine(transaction, buffer, item, mode);
        if (outcome != WriteOutcome.WOULD_BLOCK || policy == WaitPolicy.SKIP) {
            return outcome;
        }
        TableSpec spec = table.spec();
        if (policy == WaitPolicy.FAIL) {
            throw new SqlException(
                    LOCK_NOT_AVAILABLE, "could not obtain lock on row in relation \"" + spec.name() + "\"");
        }
        long tid = Tid.of(buffer.block(), item);
        LockTag queue = new LockTag.Tuple(
                spec.file().database(), spec.oid(), spec.file().segment(), tid);
        // One that holds a lock already must not queue behind those who are waiting for it.
        boolean mustQueue = ownLock == null;
        boolean queued = false;
        long xmin = header.xmin();
        try {
            while (outcome == WriteOutcome.WOULD_BLOCK) {
                buffer.unlockExclusive();
                try {
                    if (mustQueue && !queued) {
                        transaction.lock(queue, queueMode(mode));
                        queued = true;
                    } else {
                        transaction.waitFor(blocker);
                    }
                } catch (SqlException e) {
                    throw e.with(
                            ErrorField.CONTEXT,
                            "while locking tuple (" + Integer.toUnsignedString(buffer.block()) + "," + item
                                    + ") in relation \"" + spec.name() + "\"");
                } finally {
                    buffer.lockExclusive();
                }
                outcome = holds(buffer.page(), item, xmin)
                        ? examine(transaction, buffer, item, mode)
                        : WriteOutcome.DELETED;
            }
            return outcome;
        } finally {
            if (queued) {
                transaction.unlock(queue, queueMode(mode));
            }
        }
    }

    /// Whether an item still holds a version that `xmin` made. One whose maker aborted can go at any time.
    static boolean holds(Page page, int item, long xmin) {
        int at = HeapPages.tupleAt(page, item);
        return at != HeapPages.NO_TUPLE && TupleHeader.xmin(page, at) == (int) xmin;
    }

    /// Whether the transaction has a lock on the version that is at least as strong.
    boolean isHeldAlready(RowLockMode mode) {
        return ownLock != null && ownLock.compareTo(mode) >= 0;
    }

    /// Puts the claim that was won into the [#header], beside those that stay.
    void stamp(long xid, RowLockMode mode, boolean isUpdate) {
        if (holders.isEmpty()) {
            header.setClaim(xid, Claims.of(mode, isUpdate));
            return;
        }
        List<RowLocker> claims = new ArrayList<>(holders.size() + 1);
        RowLockMode strongest = mode;
        for (RowLocker holder : holders) {
            if (holder.xid() == xid) {
                strongest = Claims.stronger(strongest, Claims.modeOf(holder.claim()));
            } else {
                claims.add(holder);
            }
        }
        claims.add(new RowLocker(xid, Claims.of(strongest, isUpdate)));
        header.setClaims(claims);
    }

    /// Gives the version that an update makes the locks on the old one, which by now can only protect its keys.
    void passLocksTo(HeaderDraft successor) {
        if (!holders.isEmpty()) {
            List<RowLocker> claims = new ArrayList<>(holders.size());
            for (RowLocker holder : holders) {
                claims.add(new RowLocker(holder.xid(), Claim.KEY_SHARE));
            }
            successor.setClaims(claims);
        }
    }

    private WriteOutcome examine(Transaction transaction, Buffer buffer, int item, RowLockMode mode) {
        holders.clear();
        blocker = Xid.INVALID;
        ownLock = null;
        updater = Xid.INVALID;
        int at = HeapPages.tupleAt(buffer.page(), item);
        if (at == HeapPages.NO_TUPLE) {
            return WriteOutcome.DELETED;
        }
        header.load(buffer.page(), at);
        if (header.has(XMAX_INVALID)) {
            return WriteOutcome.DONE;
        }
        for (RowLocker holder : header.claims()) {
            boolean isOwn = transaction.owns(holder.xid());
            TransactionStatus status = isOwn ? TransactionStatus.IN_PROGRESS : transactions.status(holder.xid());
            if (!Claims.isInForce(holder.claim(), status)) {
                continue;
            }
            holders.add(holder);
            RowLockMode held = Claims.modeOf(holder.claim());
            updater = holder.claim().isUpdate() ? holder.xid() : updater;
            if (isOwn && holder.claim().isUpdate()) {
                return WriteOutcome.SELF_MODIFIED;
            } else if (isOwn) {
                ownLock = ownLock == null ? held : Claims.stronger(ownLock, held);
            } else if (held.conflictsWith(mode) && status == TransactionStatus.COMMITTED) {
                return committedChange(Tid.of(buffer.block(), item));
            } else if (held.conflictsWith(mode)) {
                blocker = holder.xid();
            }
        }
        return blocker == Xid.INVALID ? WriteOutcome.DONE : WriteOutcome.WOULD_BLOCK;
    }

    private WriteOutcome committedChange(long tid) {
        if (header.ctid() == TupleHeader.MOVED_AWAY) {
            return WriteOutcome.MOVED;
        }
        return header.ctid() == tid ? WriteOutcome.DELETED : WriteOutcome.UPDATED;
    }

    /// The table lock modes that conflict with one another just as the row lock modes do.
    private static LockMode queueMode(RowLockMode mode) {
        return switch (mode) {
            case KEY_SHARE -> LockMode.ACCESS_SHARE;
            case SHARE -> LockMode.ROW_SHARE;
            case NO_KEY_UPDATE -> LockMode.EXCLUSIVE;
            case UPDATE -> LockMode.ACCESS_EXCLUSIVE;
        };
    }
}
