package rubus.storage.table;

import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Bytes;

/// Where a table keeps the values that are too large for its rows. It is safe for use by several threads.
///
/// A value has no visibility of its own: whoever may read a row that points to it may read the value.
public interface ToastStore {
    /// The OID of the TOAST table.
    int oid();

    /// Stores a value, and returns the id by which to find it.
    int save(Transaction transaction, Bytes value);

    /// Fills `into`, from `offset` to its end, with the value, which must have just that length. Returns false if the
    /// value is gone, which happens only once no snapshot can see its row.
    boolean read(int valueId, byte[] into, int offset);

    void delete(Transaction transaction, int valueId);
}
