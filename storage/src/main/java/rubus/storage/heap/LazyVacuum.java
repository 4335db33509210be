package rubus.storage.heap;

import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.Buffer;
import rubus.storage.table.FreezeLimits;
import rubus.storage.table.IndexCleaner;
import rubus.storage.table.VacuumOptions;
import rubus.storage.table.VacuumOptions.IndexCleanup;
import rubus.storage.table.VacuumProgress;
import rubus.storage.table.VacuumProgress.Phase;
import rubus.storage.table.VacuumReport;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.transaction.Xid;

/// One plain VACUUM of a heap, in four phases.
///
/// 1. Scan the heap: prune and freeze each page that the visibility map does not excuse, and collect its dead items.
/// 2. Have the indexes forget those items.
/// 3. Free them. Phases 2 and 3 also run whenever the memory for dead items is used up.
/// 4. Cut empty pages off the end.
final class LazyVacuum {
    /// Shorter runs of pages are read anyway: skipping them saves little, and forbids advancing `relfrozenxid`.
    private static final int SHORTEST_SKIPPED_RUN = 32;

    /// Indexes are not worth a scan for dead items on less than this share of the pages.
    private static final double BYPASS_PAGE_SHARE = 0.02;

    private static final int MOST_BYPASSED_ITEMS = 5_000_000;

    /// How often, in pages, the table's age is checked again.
    private static final int FAILSAFE_CHECK_PAGES = 1 << 17;

    private static final int DENSITY_SAMPLE_PAGES = 32;

    private final HeapTable table;
    private final TransactionManager transactions;
    private final Transaction transaction;
    private final VacuumOptions options;
    private final @Nullable IndexCleaner indexes;

    private final long horizon;
    private final int totalPages;
    private final boolean aggressive;
    private final Pruner pruner;
    private final Freezer freezer;
    private final PageSurvey survey;
    private final DeadItems dead;

    private boolean failsafe;
    private boolean bypassedIndexes;
    private boolean skippedUnfrozenPages;
    private int pagesPassed;
    private int pagesScanned;
    private int pagesVacuumed;
    private int pagesFrozen;
    private int pagesWithDeadItems;

    /// No scanned page from this one on has a tuple.
    private int pagesInUse;

    private int indexScans;
    private long removedRows;
    private long liveRows;
    private long recentlyDeadRows;
    private long frozenRows;
    private long deadItems;
    private long freedItems;

    LazyVacuum(HeapTable table, Transaction transaction, VacuumOptions options, @Nullable IndexCleaner indexes) {
        this.table = table;
        this.transactions = table.transactions();
        this.transaction = transaction;
        this.options = options;
        this.indexes = indexes;
        // The horizon comes first, so that pages added after the count hold no id below it.
        horizon = transactions.horizon();
        totalPages = table.file().blockCount();
        FreezeLimits limits = options.freezing();
        aggressive = options.isAggressive(transactions.nextXid());
        long freezeLimit = Math.clamp(transactions.nextXid() - limits.minimumAge(), Xid.FIRST_NORMAL, horizon);
        pruner = new Pruner(table);
        freezer = new Freezer(transactions, freezeLimit, horizon);
        survey = new PageSurvey(table, transaction.edit(), freezer, horizon);
        dead = new DeadItems(options.memoryBytes());
    }

    VacuumReport run() {
        scanHeap();
        if (dead.count() > 0 && isIndexScanWasted()) {
            bypassedIndexes = true;
        } else {
            removeDeadItems();
        }
        int remainingPages = totalPages;
        if (!failsafe && HeapTruncation.isWorthwhile(totalPages, pagesInUse)) {
            report(Phase.TRUNCATING_HEAP);
            remainingPages = new HeapTruncation(table, transaction, options.truncationLocks()).cut(totalPages);
        }
        report(Phase.FINAL_CLEANUP);
        table.freeSpace().summarize();
        return finish(remainingPages);
    }

    private void scanHeap() {
        checkFailsafe();
        while (pagesPassed < totalPages) {
            int end = nextPageToScan(pagesPassed);
            if (end - pagesPassed >= SHORTEST_SKIPPED_RUN) {
                for (; pagesPassed < end; pagesPassed++) {
                    skippedUnfrozenPages |= !hasBit(pagesPassed, VisibilityMap.ALL_FROZEN) && !aggressive;
                }
            }
            for (; pagesPassed <= end; pagesPassed++) {
                if (dead.isFull()) {
                    removeDeadItems();
                    table.freeSpace().summarize();
                }
                report(Phase.SCANNING_HEAP);
                scanPage(pagesPassed);
            }
        }
    }

    /// The last page is always read, to learn whether truncation is worth its lock.
    private int nextPageToScan(int from) {
        int excuse = aggressive ? VisibilityMap.ALL_FROZEN : VisibilityMap.ALL_VISIBLE;
        int block = from;
        while (options.skipsPages() && block < totalPages - 1 && hasBit(block, excuse)) {
            block++;
        }
        return block;
    }

    private boolean hasBit(int block, int bit) {
        return (table.visibility().bits(block) & bit) != 0;
    }

    private void scanPage(int block) {
        if (!table.file().isCached(block)) {
            options.throttle().noteMiss();
        }
        int pruned;
        int room;
        try (Buffer buffer = table.file().pin(block)) {
            buffer.lockExclusive();
            try {
                pruned = pruner.prune(buffer, horizon);
                survey.survey(buffer, indexes == null);
                room = HeapPages.room(buffer.page());
            } finally {
                buffer.unlockExclusive();
            }
        }
        table.freeSpace().record(block, room);
        removedRows += pruned;
        liveRows += survey.liveRows;
        recentlyDeadRows += survey.recentlyDeadRows;
        frozenRows += survey.frozenRows;
        pagesFrozen += survey.frozenRows > 0 ? 1 : 0;
        pagesInUse = survey.hasTuples ? block + 1 : pagesInUse;
        if (survey.deadCount > 0) {
            pagesWithDeadItems++;
            deadItems += survey.deadCount;
            if (indexes == null) {
                freedItems += survey.deadCount;
            } else {
                dead.add(block, survey.deadItems, survey.deadCount);
            }
        }
        if (++pagesScanned % FAILSAFE_CHECK_PAGES == 0) {
            checkFailsafe();
        }
        pause(pruned > 0 || survey.changedPage);
    }

    private boolean isIndexScanWasted() {
        return options.indexCleanup() == IndexCleanup.AUTO
                && indexScans == 0
                && pagesWithDeadItems < (int) (totalPages * BYPASS_PAGE_SHARE)
                && deadItems < MOST_BYPASSED_ITEMS;
    }

    private void removeDeadItems() {
        if (indexes == null || dead.count() == 0) {
            return;
        }
        checkFailsafe();
        if (failsafe || options.indexCleanup() == IndexCleanup.OFF) {
            bypassedIndexes = true;
        } else {
            report(Phase.VACUUMING_INDEXES);
            indexes.removeEntries(dead.matcher());
            indexScans++;
            int[] items = new int[HeapPages.MOST_TUPLES];
            for (int page = 0; page < dead.pageCount(); page++) {
                pagesVacuumed = dead.block(page);
                report(Phase.VACUUMING_HEAP);
                freeItems(dead.block(page), items, dead.itemsOf(page, items));
            }
            pagesVacuumed = pagesPassed;
            freedItems += dead.count();
        }
        dead.clear();
    }

    private void freeItems(int block, int[] items, int count) {
        int room;
        try (Buffer buffer = table.file().pin(block)) {
            buffer.lockExclusive();
            try {
                survey.free(buffer, items, count);
                survey.survey(buffer, false);
                room = HeapPages.room(buffer.page());
            } finally {
                buffer.unlockExclusive();
            }
        }
        table.freeSpace().record(block, room);
        pause(true);
    }

    private long tableAge() {
        return transactions.nextXid() - options.freezing().frozenXid();
    }

    private void checkFailsafe() {
        failsafe |= tableAge() > options.freezing().failsafeAge();
    }

    private void pause(boolean changedPage) {
        transaction.cancellation().check();
        if (!failsafe) {
            options.throttle().charge(changedPage, transaction.cancellation());
        }
    }

    private void report(Phase phase) {
        options.progress()
                .report(new VacuumProgress.State(
                        phase, totalPages, pagesPassed, pagesVacuumed, indexScans, dead.capacity(), dead.count()));
    }

    private VacuumReport finish(int remainingPages) {
        long live = estimateLiveRows(remainingPages);
        table.spec().activity().setRows(live, recentlyDeadRows + deadItems - freedItems);
        long previous = options.freezing().frozenXid();
        int allVisible = table.visibility().count(remainingPages, VisibilityMap.ALL_VISIBLE);
        return new VacuumReport(
                new VacuumReport.Pages(totalPages, totalPages - remainingPages, pagesScanned, pagesFrozen, allVisible),
                new VacuumReport.Rows(removedRows, live, recentlyDeadRows, frozenRows),
                new VacuumReport.Indexes(indexScans, bypassedIndexes, pagesWithDeadItems, deadItems),
                horizon,
                transactions.nextXid() - horizon,
                previous,
                skippedUnfrozenPages ? previous : Math.max(previous, freezer.oldestLeft()),
                aggressive,
                failsafe);
    }

    private long estimateLiveRows(int remainingPages) {
        int skippedPages = Math.min(totalPages - pagesScanned, remainingPages);
        if (skippedPages == 0) {
            return liveRows;
        }
        if (options.rowsPerPage() < 0) {
            return liveRows + Math.round(skippedPages * sampleRowsPerPage(remainingPages));
        }
        // The last page alone says nothing new, and being emptier than most would lower the estimate every time.
        return pagesScanned == 1
                ? Math.round(remainingPages * options.rowsPerPage())
                : liveRows + Math.round(skippedPages * options.rowsPerPage());
    }

    /// Without a density from an earlier vacuum, as after `COPY FREEZE`, pages spread over the table give one.
    private double sampleRowsPerPage(int pages) {
        long rows = 0;
        for (int i = 0; i < DENSITY_SAMPLE_PAGES; i++) {
            rows += countTuples((int) ((long) i * (pages - 1) / DENSITY_SAMPLE_PAGES));
        }
        return (double) rows / DENSITY_SAMPLE_PAGES;
    }

    private int countTuples(int block) {
        try (Buffer buffer = table.file().pin(block)) {
            buffer.lockShared();
            try {
                int tuples = 0;
                for (int item = buffer.page().itemCount(); item >= 1; item--) {
                    tuples += HeapPages.tupleAt(buffer.page(), item) == HeapPages.NO_TUPLE ? 0 : 1;
                }
                return tuples;
            } finally {
                buffer.unlockShared();
            }
        }
    }
}
