package rubus.storage.heap;

import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PageEdit;
import rubus.storage.heap.Visibility.Fate;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.value.Tid;

/// What a vacuum does to an exclusively locked page once it is pruned: count its rows, freeze the old ones, and mark
/// the page in the visibility map if it qualifies. The fields describe the page that was surveyed last.
final class PageSurvey {
    private final HeapTable table;
    private final TransactionManager transactions;
    private final PageEdit edit;
    private final Freezer freezer;
    private final long horizon;
    private final HeaderDraft header;

    final int[] deadItems = new int[HeapPages.MOST_TUPLES];
    int deadCount;
    int liveRows;
    int recentlyDeadRows;
    int frozenRows;

    /// Whether anything but dead line pointers is left.
    boolean hasTuples;

    boolean changedPage;

    PageSurvey(HeapTable table, PageEdit edit, Freezer freezer, long horizon) {
        this.table = table;
        this.transactions = table.transactions();
        this.edit = edit;
        this.freezer = freezer;
        this.horizon = horizon;
        header = new HeaderDraft(transactions);
    }

    /// @param freesDeadItems whether to free dead line pointers at once, as is safe if no index can name them
    void survey(Buffer buffer, boolean freesDeadItems) {
        Page page = buffer.page();
        deadCount = 0;
        liveRows = 0;
        recentlyDeadRows = 0;
        frozenRows = 0;
        hasTuples = false;
        boolean allVisible = !page.isNew();
        boolean allFrozen = true;
        try (edit) {
            for (int item = 1, count = page.itemCount(); item <= count; item++) {
                int pointer = page.linePointer(item);
                if (LinePointer.state(pointer) == LinePointer.DEAD) {
                    deadItems[deadCount++] = item;
                } else if (LinePointer.state(pointer) == LinePointer.NORMAL) {
                    hasTuples = true;
                    allVisible &= visit(buffer, item, LinePointer.offset(pointer));
                    allFrozen &= Freezer.isFullyFrozen(page, LinePointer.offset(pointer));
                }
            }
        }
        if (freesDeadItems && deadCount > 0) {
            free(buffer, deadItems, deadCount);
        }
        changedPage = frozenRows > 0 || (freesDeadItems && deadCount > 0);
        if (allVisible && (deadCount == 0 || freesDeadItems)) {
            changedPage |= table.visibility().mark(edit, buffer, allFrozen);
        }
    }

    /// Frees dead line pointers that no index names.
    void free(Buffer buffer, int[] items, int count) {
        try (edit) {
            edit.on(buffer);
            for (int i = 0; i < count; i++) {
                edit.setLinePointer(items[i], LinePointer.of(0, LinePointer.UNUSED, 0));
            }
            HeapPages.trimLinePointers(edit, buffer.page());
        }
    }

    /// Returns whether every snapshot sees the version.
    private boolean visit(Buffer buffer, int item, int at) {
        Page page = buffer.page();
        Fate fate = Visibility.fate(page, at, transactions, horizon);
        switch (fate) {
            case LIVE, BEING_DELETED -> liveRows++;
            // One that is dead now has had its inserter abort since the page was pruned.
            case RECENTLY_DEAD, DEAD -> recentlyDeadRows++;
            case BEING_INSERTED -> {}
        }
        if (!Freezer.isFullyFrozen(page, at)) {
            header.load(page, at);
            if (freezer.freeze(header, Tid.of(buffer.block(), item))) {
                header.write(edit.on(buffer), at);
                frozenRows++;
            }
        }
        return fate == Fate.LIVE && Visibility.isVisibleToAll(page, at, transactions, horizon);
    }
}
