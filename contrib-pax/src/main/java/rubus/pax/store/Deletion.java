package rubus.pax.store;

import java.util.BitSet;
import rubus.storage.transaction.Transaction;

/// The rows of one file that are deleted as far as a (sub)transaction that has not ended can tell. Only that
/// transaction changes it, and others ask it in order to know whom to wait for.
public final class Deletion {
    private final long xid;
    private FileEntry stored;
    private boolean unwritten;

    /// Guarded by this object.
    private final BitSet rows;

    Deletion(long xid, FileEntry stored, BitSet alreadyDeleted) {
        this.xid = xid;
        this.stored = stored;
        this.rows = (BitSet) alreadyDeleted.clone();
    }

    public long xid() {
        return xid;
    }

    public synchronized boolean includes(int row) {
        return rows.get(row);
    }

    /// Adds a row, and has a new visimap written when the command ends.
    public void add(Transaction transaction, Store store, int row) {
        synchronized (this) {
            rows.set(row);
        }
        if (!unwritten) {
            unwritten = true;
            transaction.atEndOfCommand(() -> {
                stored = store.writeVisimap(transaction, stored, rows);
                unwritten = false;
            });
        }
    }
}
