package rubus.storage.transaction;

import java.util.List;

public final class MultiXacts {
    /// A new id, never 0, for an immutable set of claims of which at most one is an update.
    public int create(List<RowLocker> members) {
        throw new UnsupportedOperationException();
    }
    /// The members. Lockers that have ended may be left out; the updater never is.
    public List<RowLocker> members(int id) {
        throw new UnsupportedOperationException();
    }
    /// The member that updated or deleted the row, or [Xid#INVALID].
    public long updater(int id) {
        throw new UnsupportedOperationException();
    }
}
