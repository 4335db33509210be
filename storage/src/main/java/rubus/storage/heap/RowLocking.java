package rubus.storage.heap;

import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PageEdit;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionStatus;
import rubus.storage.transaction.Xid;
import rubus.storage.value.Tid;

/// `SELECT ... FOR UPDATE` and its three weaker forms.
final class RowLocking {
    private final HeapTable table;
    private final RowClaim claim;
    private long tid;

    RowLocking(HeapTable table, RowClaim claim) {
        this.table = table;
        this.claim = claim;
    }

    /// The version that was locked, or the one that replaced the version that could not be.
    long tid() {
        return tid;
    }

    WriteOutcome lock(Transaction transaction, long start, RowLockMode mode, WaitPolicy policy, boolean followUpdates) {
        tid = start;
        long maker = Xid.INVALID;
        while (true) {
            WriteOutcome outcome = lockVersion(transaction, tid, maker, mode, policy);
            long successor = claim.header().ctid();
            maker = claim.updater();
            if (outcome == WriteOutcome.DONE) {
                outcome = lockSuccessors(transaction, mode, policy);
            }
            if (outcome != WriteOutcome.UPDATED) {
                return outcome;
            }
            tid = successor;
            if (!followUpdates) {
                return outcome;
            }
        }
    }

    /// A key-share lock can be won on a version that has been replaced, and must then hold on the later ones too.
    private WriteOutcome lockSuccessors(Transaction transaction, RowLockMode mode, WaitPolicy policy) {
        for (long maker = claim.updater(); maker != Xid.INVALID; maker = claim.updater()) {
            WriteOutcome outcome = lockVersion(transaction, claim.header().ctid(), maker, mode, policy);
            if (outcome == WriteOutcome.SELF_MODIFIED
                    || table.transactions().status(maker) == TransactionStatus.ABORTED) {
                break;
            }
            if (outcome != WriteOutcome.DONE) {
                return outcome;
            }
        }
        return WriteOutcome.DONE;
    }

    /// @param maker the transaction that must have made the version, if it was reached through a link
    private WriteOutcome lockVersion(
            Transaction transaction, long version, long maker, RowLockMode mode, WaitPolicy policy) {
        long xid = transaction.xid();
        if (!table.hasPageOf(version)) {
            return WriteOutcome.DELETED;
        }
        int item = Tid.item(version);
        try (Buffer buffer = table.file().pin(Tid.block(version))) {
            buffer.lockExclusive();
            try {
                if (maker != Xid.INVALID && !RowClaim.holds(buffer.page(), item, maker)) {
                    return WriteOutcome.DELETED;
                }
                WriteOutcome outcome = claim.win(transaction, buffer, item, mode, policy);
                if (outcome == WriteOutcome.DONE && !claim.isHeldAlready(mode)) {
                    claim.stamp(xid, mode, false);
                    claim.header().unlinkUnlessUpdated(version);
                    table.visibility().clearFrozen(transaction.edit(), buffer);
                    try (PageEdit edit = transaction.edit()) {
                        claim.header().write(edit.on(buffer), buffer.page().itemOffset(item));
                    }
                }
                return outcome;
            } finally {
                buffer.unlockExclusive();
            }
        }
    }
}
