package rubus.storage.heap;

import static rubus.storage.heap.TupleHeader.COLUMN_COUNT_MASK;
import static rubus.storage.heap.TupleHeader.COMBO_COMMAND;
import static rubus.storage.heap.TupleHeader.HAS_EXTERNAL;
import static rubus.storage.heap.TupleHeader.HAS_NULLS;
import static rubus.storage.heap.TupleHeader.HAS_VARIABLE_WIDTH;
import static rubus.storage.heap.TupleHeader.HEAP_ONLY;
import static rubus.storage.heap.TupleHeader.HOT_UPDATED;
import static rubus.storage.heap.TupleHeader.KEYS_UPDATED;
import static rubus.storage.heap.TupleHeader.XMAX_COMMITTED;
import static rubus.storage.heap.TupleHeader.XMAX_EXCLUSIVE_LOCK;
import static rubus.storage.heap.TupleHeader.XMAX_INVALID;
import static rubus.storage.heap.TupleHeader.XMAX_IS_MULTI;
import static rubus.storage.heap.TupleHeader.XMAX_KEY_SHARE_LOCK;
import static rubus.storage.heap.TupleHeader.XMAX_LOCK_ONLY;
import static rubus.storage.heap.TupleHeader.XMAX_SHARE_LOCK;
import static rubus.storage.heap.TupleHeader.XMIN_COMMITTED;
import static rubus.storage.heap.TupleHeader.XMIN_FROZEN;

import java.util.List;
import rubus.storage.buffer.PageEdit;
import rubus.storage.page.Page;
import rubus.storage.table.RowLockMode;
import rubus.storage.transaction.RowLocker;
import rubus.storage.transaction.RowLocker.Claim;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.transaction.Xid;
import rubus.storage.value.StoredValues;
import rubus.storage.value.Tid;
import rubus.storage.vector.LittleEndian;

/// The fields of a [TupleHeader] that tell a version's history, while they are worked out away from the page.
///
/// Working them out can fail, and a logged edit must not, so a draft is finished first and then written in one piece.
final class HeaderDraft {
    private static final int XMAX_FLAGS =
            XMAX_COMMITTED | XMAX_INVALID | XMAX_IS_MULTI | XMAX_SHARE_LOCK | XMAX_LOCK_ONLY;
    private static final int CONTENT_FLAGS = HAS_NULLS | HAS_VARIABLE_WIDTH | HAS_EXTERNAL;

    private final TransactionManager transactions;
    private final byte[] encoded = new byte[TupleHeader.FIXED_BYTES];

    private int xmin;
    private int xmax;
    private int command;
    private long ctid;
    private int infomask2;
    private int infomask;

    HeaderDraft(TransactionManager transactions) {
        this.transactions = transactions;
    }

    /// Starts from a version that `creator` is about to make.
    void startNew(long creator, int creatingCommand, int flags) {
        xmin = (int) creator;
        xmax = 0;
        command = creatingCommand;
        ctid = Tid.NONE;
        infomask2 = 0;
        infomask = XMAX_INVALID | flags;
    }

    void load(Page page, int at) {
        page.getBytes(at, encoded, 0, encoded.length);
        load(encoded, 0);
    }

    void load(byte[] tuple, int at) {
        xmin = LittleEndian.getInt(tuple, at + TupleHeader.XMIN);
        xmax = LittleEndian.getInt(tuple, at + TupleHeader.XMAX);
        command = LittleEndian.getInt(tuple, at + TupleHeader.COMMAND);
        ctid = StoredValues.getTid(tuple, at + TupleHeader.CTID);
        infomask2 = LittleEndian.getUnsignedShort(tuple, at + TupleHeader.INFOMASK2);
        infomask = TupleHeader.infomask(tuple, at);
    }

    long xmin() {
        return transactions.widen(xmin);
    }

    long ctid() {
        return ctid;
    }

    boolean has(int flags) {
        return (infomask & flags) == flags;
    }

    /// Whether xmax holds an id, even one that is known to count for nothing.
    boolean hasXmax() {
        return xmax != 0;
    }

    /// The claims that xmax stands for, whether or not their transactions have ended.
    List<RowLocker> claims() {
        if (has(XMAX_INVALID)) {
            return List.of();
        }
        if (has(XMAX_IS_MULTI)) {
            return transactions.multiXacts().members(xmax);
        }
        RowLockMode mode;
        if ((infomask2 & KEYS_UPDATED) != 0) {
            mode = RowLockMode.UPDATE;
        } else if (has(XMAX_SHARE_LOCK)) {
            mode = RowLockMode.SHARE;
        } else {
            mode = has(XMAX_KEY_SHARE_LOCK) ? RowLockMode.KEY_SHARE : RowLockMode.NO_KEY_UPDATE;
        }
        return List.of(new RowLocker(transactions.widen(xmax), Claims.of(mode, !has(XMAX_LOCK_ONLY))));
    }

    /// The id in xmax, unless that is a multixact or nothing.
    long plainXmax() {
        return has(XMAX_IS_MULTI) ? Xid.INVALID : transactions.widen(xmax);
    }

    /// Makes xmax stand for one claim.
    void setClaim(long xid, Claim claim) {
        RowLockMode mode = Claims.modeOf(claim);
        setXmax((int) xid, claim.isUpdate() ? 0 : XMAX_LOCK_ONLY | lockFlags(mode), mode);
    }

    /// Makes xmax stand for any number of claims.
    void setClaims(List<RowLocker> claims) {
        if (claims.isEmpty()) {
            setXmax(0, XMAX_INVALID, RowLockMode.KEY_SHARE);
        } else if (claims.size() == 1) {
            setClaim(claims.getFirst().xid(), claims.getFirst().claim());
        } else {
            RowLockMode strongest = RowLockMode.KEY_SHARE;
            boolean updates = false;
            for (RowLocker member : claims) {
                strongest = Claims.stronger(strongest, Claims.modeOf(member.claim()));
                updates |= member.claim().isUpdate();
            }
            int flags = XMAX_IS_MULTI | lockFlags(strongest) | (updates ? 0 : XMAX_LOCK_ONLY);
            setXmax(transactions.multiXacts().create(List.copyOf(claims)), flags, strongest);
        }
    }

    /// Records the command that deletes or replaces the version, keeping the one that made it if that still matters.
    void setDeletingCommand(Transaction transaction, int cmax) {
        if (!has(XMIN_COMMITTED) && transaction.owns(xmin())) {
            int cmin = has(COMBO_COMMAND) ? transaction.comboCmin(command) : command;
            command = transaction.comboCommandId(cmin, cmax);
            infomask |= COMBO_COMMAND;
        } else {
            command = cmax;
            infomask &= ~COMBO_COMMAND;
        }
    }

    /// Points ctid at `tid`, which is the version's own address if it has no successor.
    void link(long tid, boolean hot) {
        ctid = tid;
        infomask2 = hot ? infomask2 | HOT_UPDATED : infomask2 & ~HOT_UPDATED;
    }

    /// Drops the link that an aborted update left, if xmax no longer names an updater.
    void unlinkUnlessUpdated(long ownTid) {
        if (!TupleHeader.mayHaveUpdater(infomask)) {
            link(ownTid, false);
        }
    }

    void setHeapOnly(boolean heapOnly) {
        infomask2 = heapOnly ? infomask2 | HEAP_ONLY : infomask2 & ~HEAP_ONLY;
    }

    void freezeXmin() {
        infomask |= XMIN_FROZEN;
    }

    /// Writes the draft over the header that it was loaded from.
    void write(PageEdit edit, int at) {
        encode(encoded, 0, infomask2, infomask);
        edit.putBytes(at + TupleHeader.XMAX, encoded, TupleHeader.XMAX, TupleHeader.DATA_OFFSET - TupleHeader.XMAX);
    }

    /// Gives this history to a tuple that is not on a page yet, keeping what its header says about its values.
    void writeInto(byte[] tuple, int at) {
        encode(
                tuple,
                at,
                (infomask2 & ~COLUMN_COUNT_MASK) | TupleHeader.columnCount(tuple, at),
                (infomask & ~CONTENT_FLAGS) | (TupleHeader.infomask(tuple, at) & CONTENT_FLAGS));
    }

    private void encode(byte[] tuple, int at, int secondMask, int firstMask) {
        LittleEndian.setInt(tuple, at + TupleHeader.XMIN, xmin);
        LittleEndian.setInt(tuple, at + TupleHeader.XMAX, xmax);
        LittleEndian.setInt(tuple, at + TupleHeader.COMMAND, command);
        StoredValues.setTid(tuple, at + TupleHeader.CTID, ctid);
        LittleEndian.setShort(tuple, at + TupleHeader.INFOMASK2, secondMask);
        LittleEndian.setShort(tuple, at + TupleHeader.INFOMASK, firstMask);
    }

    private void setXmax(int id, int flags, RowLockMode mode) {
        xmax = id;
        infomask = (infomask & ~XMAX_FLAGS) | flags;
        infomask2 = mode == RowLockMode.UPDATE ? infomask2 | KEYS_UPDATED : infomask2 & ~KEYS_UPDATED;
    }

    private static int lockFlags(RowLockMode mode) {
        return switch (mode) {
            case KEY_SHARE -> XMAX_KEY_SHARE_LOCK;
            case SHARE -> XMAX_SHARE_LOCK;
            case NO_KEY_UPDATE, UPDATE -> XMAX_EXCLUSIVE_LOCK;
        };
    }
}
