package rubus.storage.heap;

import static rubus.storage.heap.TupleHeader.MADE_BY_UPDATE;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PageEdit;
import rubus.storage.page.Page;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.UpdateColumns;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;

/// Replaces a version by a new one, on the same page if there is room, and then as a heap-only version if no indexed
/// value changes. Values that are not assigned are copied as they are stored.
final class HeapUpdater {
    private final HeapTable table;
    private final RowClaim claim;
    private final Pruner pruner;
    private final TupleCopies old = new TupleCopies();
    private final TupleFields fields;
    private final TupleBuilder successor;
    private final HeaderDraft successorHeader;

    /// The TOAST values that only the old version has, and those that only the new one has.
    private final List<Integer> replacedValues = new ArrayList<>();

    private List<Integer> savedValues = List.of();

    private boolean changesIndexed;
    private boolean changesKey;
    private long tid;
    private boolean hot;

    HeapUpdater(HeapTable table, RowClaim claim) {
        this.table = table;
        this.claim = claim;
        pruner = new Pruner(table);
        fields = new TupleFields(table.layout());
        successor = new TupleBuilder(table.layout());
        successorHeader = new HeaderDraft(table.transactions());
    }

    /// The new version, or the one that another transaction made.
    long tid() {
        return tid;
    }

    boolean wasHot() {
        return hot;
    }

    WriteOutcome update(Transaction transaction, long oldTid, Batch newRows, int row, UpdateColumns columns) {
        successorHeader.startNew(transaction.xid(), transaction.commandId(), MADE_BY_UPDATE);
        replacedValues.clear();
        savedValues = List.of();
        WriteOutcome outcome;
        try (Buffer buffer = table.file().pin(Tid.block(oldTid))) {
            buffer.lockExclusive();
            try {
                outcome = update(transaction, buffer, Tid.item(oldTid), newRows, row, columns);
            } finally {
                buffer.unlockExclusive();
            }
        }
        List<Integer> unused = outcome == WriteOutcome.DONE ? replacedValues : savedValues;
        for (int i = 0; i < unused.size(); i++) {
            Objects.requireNonNull(table.spec().toast()).delete(transaction, unused.get(i));
        }
        return outcome;
    }

    private WriteOutcome update(
            Transaction transaction, Buffer buffer, int item, Batch newRows, int row, UpdateColumns columns) {
        if (HeapPages.tupleAt(buffer.page(), item) == HeapPages.NO_TUPLE) {
            return WriteOutcome.DELETED;
        }
        old.copyOne(buffer, item, item);
        assign(newRows, row, columns);
        if (fields.tupleLength() > TupleFields.TOAST_THRESHOLD) {
            buffer.unlockExclusive();
            try {
                savedValues = fields.shorten(table, transaction);
            } finally {
                buffer.lockExclusive();
            }
        }
        successor.clear();
        successor.add(fields);
        fields.clear();

        RowLockMode mode = changesKey ? RowLockMode.UPDATE : RowLockMode.NO_KEY_UPDATE;
        WriteOutcome outcome = claim.win(transaction, buffer, item, mode, WaitPolicy.WAIT);
        tid = claim.header().ctid();
        if (outcome == WriteOutcome.DONE) {
            claim.stamp(transaction.xid(), mode, true);
            claim.header().setDeletingCommand(transaction, transaction.commandId());
            claim.passLocksTo(successorHeader);
            place(transaction, buffer, item);
        }
        return outcome;
    }

    private void assign(Batch newRows, int row, UpdateColumns columns) {
        fields.load(old.bytes(), old.start(0));
        changesIndexed = false;
        changesKey = false;
        for (int column = 0; column < table.layout().columnCount(); column++) {
            boolean dropped = table.layout().column(column).dropped();
            if (!dropped && !columns.assigned().get(column)) {
                continue;
            }
            if (fields.isExternal(column)) {
                replacedValues.add(fields.pointer(column).valueId());
            }
            if (dropped) {
                fields.setNull(column);
            } else if (fields.assign(column, newRows.column(column), row)) {
                changesIndexed |= columns.indexed().get(column);
                changesKey |= columns.keys().get(column);
            }
        }
    }

    private void place(Transaction transaction, Buffer buffer, int item) {
        int length = Page.align(successor.end());
        if (HeapPages.room(buffer.page()) < length) {
            pruner.pruneIfUseful(buffer);
        }
        if (HeapPages.room(buffer.page()) >= length) {
            hot = !changesIndexed && !changesKey;
            write(transaction, buffer, item, buffer);
            return;
        }
        hot = false;
        HeapPages.hintFlag(buffer.page(), HeapPages.FULL, true);
        Buffer other = table.pageFinder().lockPageFor(transaction, length, buffer.block());
        try {
            table.visibility().clear(transaction.edit(), other);
            write(transaction, buffer, item, other);
        } finally {
            PageFinder.release(other);
        }
    }

    private void write(Transaction transaction, Buffer oldBuffer, int oldItem, Buffer newBuffer) {
        long xid = transaction.xid();
        table.visibility().clear(transaction.edit(), oldBuffer);
        try (PageEdit edit = transaction.edit()) {
            edit.on(newBuffer);
            if (newBuffer.page().isNew()) {
                edit.initialize(0);
            }
            int item = HeapPages.claimItem(newBuffer.page(), 0);
            tid = Tid.of(newBuffer.block(), item);
            successorHeader.link(tid, false);
            successorHeader.setHeapOnly(hot);
            successorHeader.writeInto(successor.array(), 0);
            edit.putItem(item, successor.array(), 0, successor.end());

            claim.header().link(tid, hot);
            claim.header().write(edit.on(oldBuffer), oldBuffer.page().itemOffset(oldItem));
            HeapPages.notePrunable(edit, oldBuffer.page(), xid);
        }
    }
}
