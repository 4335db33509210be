package rubus.storage.appendoptimized;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.Tid;

/// What one statement does to a table. Its rows go to the file at once, but count only when the command ends and
/// [#finish] brings the side tables up to date. Even a statement that only deletes owns a file, whose `modcount` it
/// raises.
final class Change {
    /// A range in which the statement has looked for rows to delete.
    private static final class Touched {
        final Visimap.Range newest;

        /// What the current subtransaction has deleted there, or null if the statement has deleted nothing.
        @Nullable
        BitSet deleted;

        Touched(Visimap.Range newest) {
            this.newest = newest;
        }
    }

    private final AppendOptimizedTable table;
    private final Transaction transaction;
    private final Slot slot;
    private final Map<Integer, Touched> touched = new LinkedHashMap<>();
    private @Nullable Appender appender;
    private boolean isFrozen;
    private boolean isOpen = true;

    private Change(AppendOptimizedTable table, Transaction transaction, Slot slot) {
        this.table = table;
        this.transaction = transaction;
        this.slot = slot;
    }

    /// The change that the transaction's current command is making, which is begun if need be.
    static Change of(AppendOptimizedTable table, Transaction transaction) {
        Slot slot = table.slots().claim(transaction, table.spec().file());
        Change change = slot.change;
        if (change == null) {
            slot.register(transaction, table.books());
            slot.prepare(transaction);
            change = new Change(table, transaction, slot);
            slot.change = change;
            transaction.atEndOfCommand(change::finish);
        }
        return change;
    }

    boolean isOpenIn(Transaction asking) {
        return isOpen && transaction == asking;
    }

    /// Whether the statement has taken the writer lock.
    boolean hasDeleted() {
        return !touched.isEmpty();
    }

    int segmentFile() {
        return slot.number;
    }

    /// @param spare gives an appender that is not in use, if the statement has none yet
    Appender appender(Supplier<Appender> spare) {
        if (appender == null) {
            appender = spare.get();
            appender.begin(transaction, slot);
        }
        return appender;
    }

    /// Makes the rows visible to every snapshot, if they are the first of a new table.
    void freeze() {
        isFrozen = true;
    }

    /// The file with every row that has been added so far.
    SegmentFile endBlocks() {
        return appender == null ? slot.current() : appender.endBlocks();
    }

    /// The newest version of a row's range, which only the holder of the writer lock can replace.
    Visimap.Range newestRange(long tid) {
        return touch(tid).newest;
    }

    void delete(long tid, Snapshot snapshot) {
        Touched range = touch(tid);
        if (range.deleted == null) {
            noteUnseen(tid, range.newest, snapshot);
        }
        range.deleted = table.slots().deletions.add(transaction, tid);
    }

    void abandon() {
        isOpen = false;
        slot.change = null;
    }

    private Touched touch(long tid) {
        Touched range = touched.get(RowAddress.range(tid));
        if (range == null) {
            range = new Touched(table.newestRange(transaction, tid));
            touched.put(RowAddress.range(tid), range);
        }
        return range;
    }

    private void noteUnseen(long tid, Visimap.Range newest, Snapshot snapshot) {
        if (newest.tid() == Tid.NONE || transaction.owns(newest.writer()) || !snapshot.isRunning(newest.writer())) {
            return;
        }
        BitSet rows = new BitSet();
        rows.or(newest.hidden());
        rows.andNot(table.visimap()
                .range(snapshot, newest.segmentFile(), newest.firstRow())
                .hidden());
        table.slots()
                .deletions
                .addUnseen(transaction, RowAddress.range(tid), new Deletions.Unseen(newest.writer(), rows));
    }

    private void finish() {
        SegmentFile file = appender == null ? slot.current() : appender.finish();
        for (Touched range : touched.values()) {
            if (range.deleted != null) {
                table.visimap().hide(transaction, range.newest, range.deleted);
            }
        }
        slot.save(transaction, table.books(), file.modified(), isFrozen);
        abandon();
    }
}
