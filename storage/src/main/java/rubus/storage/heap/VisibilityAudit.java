package rubus.storage.heap;

import java.util.stream.IntStream;
import java.util.stream.LongStream;
import rubus.storage.buffer.Buffer;
import rubus.storage.error.Cancellation;
import rubus.storage.heap.Visibility.Fate;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.value.Tid;

/// Checks the visibility map against the tuples, for `pg_check_visible` and `pg_check_frozen`.
public final class VisibilityAudit {
    private VisibilityAudit() {}

    /// The addresses of the tuples that belie a bit, [VisibilityMap#ALL_VISIBLE] or [VisibilityMap#ALL_FROZEN], which
    /// is set for their page.
    public static LongStream findOffenders(HeapTable table, int bit, Cancellation cancellation) {
        return IntStream.range(0, table.file().blockCount())
                .filter(block -> (table.visibility().bits(block) & bit) != 0)
                .asLongStream()
                .flatMap(block -> checkPage(table, (int) block, bit, cancellation));
    }

    private static LongStream checkPage(HeapTable table, int block, int bit, Cancellation cancellation) {
        cancellation.check();
        LongStream.Builder offenders = LongStream.builder();
        try (Buffer buffer = table.file().pin(block)) {
            buffer.lockShared();
            try {
                // Only under the page's lock do the bit and the tuples stand still.
                if ((table.visibility().bits(block) & bit) != 0) {
                    long horizon = table.transactions().horizon();
                    for (int item = 1; item <= buffer.page().itemCount(); item++) {
                        if (offends(buffer.page(), item, bit, table.transactions(), horizon)) {
                            offenders.add(Tid.of(block, item));
                        }
                    }
                }
            } finally {
                buffer.unlockShared();
            }
        }
        return offenders.build();
    }

    private static boolean offends(Page page, int item, int bit, TransactionManager transactions, long horizon) {
        int at = HeapPages.tupleAt(page, item);
        if (at == HeapPages.NO_TUPLE) {
            return LinePointer.state(page.linePointer(item)) == LinePointer.DEAD;
        }
        if (bit == VisibilityMap.ALL_FROZEN) {
            return !Freezer.isFullyFrozen(page, at);
        }
        return Visibility.fate(page, at, transactions, horizon) != Fate.LIVE
                || !Visibility.isVisibleToAll(page, at, transactions, horizon);
    }
}
