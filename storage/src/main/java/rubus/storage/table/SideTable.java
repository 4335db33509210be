package rubus.storage.table;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;

/// One segment's share of a heap table in which an access method keeps its books. Any thread may use it.
///
/// Each change is a command of its own: later snapshots see it, and that of the running statement does not. The caller
/// sees to it that no two transactions change one row at once.
public interface SideTable {
    Table table();

    default SideRow newRow() {
        return new SideRow(table().spec().columns().size());
    }

    /// In storage order.
    List<SideRow> all(Snapshot snapshot);

    /// The rows whose keys begin with `prefix`, in the order of the first index. If a transaction that keeps its
    /// snapshot has replaced a version that the snapshot does not see, only [#all] is sure to give the new one.
    List<SideRow> find(Snapshot snapshot, long... prefix);

    /// The last of the rows that [#find] would give.
    @Nullable
    SideRow last(Snapshot snapshot, long... prefix);

    /// The row then stands for the new version, as it does after [#update].
    void insert(Transaction transaction, SideRow row);

    /// Like [#insert], but every snapshot sees the row. The current subtransaction must have made the table's files.
    void insertFrozen(Transaction transaction, SideRow row);

    /// Replaces the version that the row stands for. It fails with 40001 if that is no longer the newest.
    void update(Transaction transaction, SideRow row);

    void delete(Transaction transaction, SideRow row);

    /// Changes the integers outside the key where they lie: for all to see, and whether or not the transaction commits.
    void overwrite(Transaction transaction, SideRow row);
}
