package rubus.storage.appendoptimized;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.table.RowReader;
import rubus.storage.table.ScanColumn;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionStatus;
import rubus.storage.transaction.Xid;
import rubus.storage.vector.Batch;

/// Fetches rows by address. It keeps its view of the table for as long as it is given snapshots that see the same.
final class AddressReader implements RowReader {
    private final AppendOptimizedTable table;
    private final FileReader reader;
    private @Nullable TableView view;
    /// Of the view, for the row that was last looked for.
    private Visimap.@Nullable Range range;
    private long blocker;

    AddressReader(AppendOptimizedTable table, List<ScanColumn> columns) {
        this.table = table;
        reader = new FileReader(table, columns, true);
    }

    @Override
    public Presence appendVisible(long indexTid, Snapshot snapshot, Batch out) {
        Presence presence = find(indexTid, snapshot);
        if (presence == Presence.PRESENT) {
            reader.append(RowAddress.row(indexTid), 1, out);
        }
        return presence;
    }

    @Override
    public boolean appendIfVisible(long tid, Snapshot snapshot, Batch out) {
        return appendVisible(tid, snapshot, out) == Presence.PRESENT;
    }

    /// Only a file's owner knows the addresses of rows past the committed end, so only the owner gets further than
    /// that.
    @Override
    public boolean appendVersion(long tid, Batch out) {
        Slot slot = RowAddress.isWellFormed(tid) ? table.slots().find(RowAddress.segmentFile(tid)) : null;
        if (slot == null) {
            return false;
        }
        long row = RowAddress.row(tid);
        boolean isNew = slot.inserterOf(row) != Xid.INVALID;
        if (!has(slot.committed(), row, null) && !(isNew && hasUncommitted(slot, row))) {
            return false;
        }
        reader.append(row, 1, out);
        return true;
    }

    /// What is in memory is looked at first: work that ends meanwhile is then seen by the snapshot.
    @Override
    public Presence probe(long indexTid, Transaction transaction) {
        Slots slots = table.slots();
        long inserter = slots.get(RowAddress.segmentFile(indexTid)).inserterOf(RowAddress.row(indexTid));
        long deleter = slots.deletions.deleterOf(indexTid);
        if (deleter != Xid.INVALID && transaction.owns(deleter)) {
            return Presence.ABSENT;
        }
        if (inserter != Xid.INVALID
                && transaction.owns(inserter)
                && slots.get(RowAddress.segmentFile(indexTid)).current().isInUse()) {
            return Presence.PRESENT;
        }
        if (isAnothers(inserter, transaction) || isAnothers(deleter, transaction)) {
            return Presence.IN_DOUBT;
        }
        try (Snapshot latest = transaction.latestSnapshot()) {
            return find(indexTid, latest);
        }
    }

    @Override
    public long blocker() {
        return blocker;
    }

    private boolean isAnothers(long xid, Transaction transaction) {
        blocker = xid;
        return xid != Xid.INVALID
                && !transaction.owns(xid)
                && transaction.manager().status(xid) == TransactionStatus.IN_PROGRESS;
    }

    /// Leaves the reader on the row's file if the row is present.
    private Presence find(long tid, Snapshot snapshot) {
        if (view == null || !view.snapshot().isSameViewAs(snapshot)) {
            view = table.view(snapshot);
            range = null;
        }
        SegmentFile file = RowAddress.isWellFormed(tid) ? view.file(RowAddress.segmentFile(tid)) : null;
        if (file == null || !file.isInUse()) {
            return Presence.ABSENT;
        }
        long row = RowAddress.row(tid);
        if (range == null || !range.covers(file.number(), row)) {
            range = view.range(file.number(), row);
        }
        if (range.hides(row)) {
            return table.isSeenByAll(range.writer()) ? Presence.DEAD : Presence.ABSENT;
        }
        return has(file, row, snapshot) ? Presence.PRESENT : Presence.ABSENT;
    }

    private boolean hasUncommitted(Slot slot, long row) {
        Change change = slot.change;
        return has(slot.current(), row, null) || (change != null && has(change.endBlocks(), row, null));
    }

    private boolean has(SegmentFile file, long row, @Nullable Snapshot snapshot) {
        reader.open(file, snapshot);
        return reader.has(row);
    }
}
