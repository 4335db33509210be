package rubus.executor.window;

import java.util.ArrayDeque;
import rubus.catalog.function.Accumulator;
import rubus.executor.logical.WindowCall;

/// Aggregates a sliding range in constant time for each row, with no need to take a row out of a state.
///
/// The whole blocks of the range form a queue of two stacks. The older have a state each, for that block and the older
/// ones after it, and the newer share one. When the older run out, the newer are aggregated again to replace them. The
/// rows at either end, and all rows of a short range, are added one by one, as PostgreSQL adds them.
final class BlockQueue {
    private static final int BLOCK_ROWS = 32;

    private final RowFeed head;
    private final RowFeed tail;
    private final ArrayDeque<Accumulator> older = new ArrayDeque<>();
    private final ArrayDeque<Accumulator> spare = new ArrayDeque<>();
    private final Accumulator newer;
    private long firstBlock;
    private long endBlock;

    BlockQueue(WindowCall call, SortedRows rows) {
        head = new RowFeed(call, rows);
        tail = new RowFeed(call, rows);
        newer = tail.newAccumulator();
    }

    void addTo(Accumulator total, long from, long to) {
        long first = Math.ceilDiv(from, BLOCK_ROWS);
        long end = to / BLOCK_ROWS;
        if (to - from <= 2 * BLOCK_ROWS) {
            head.add(total, from, to);
            return;
        }
        for (; firstBlock < first && !older.isEmpty(); firstBlock++) {
            spare.push(older.pop());
        }
        if (firstBlock < first) {
            restack(first);
        }
        tail.add(newer, endBlock * BLOCK_ROWS, end * BLOCK_ROWS);
        endBlock = end;
        head.add(total, from, first * BLOCK_ROWS);
        if (!older.isEmpty()) {
            RowFeed.merge(total, older.element());
        }
        RowFeed.merge(total, newer);
        tail.add(total, end * BLOCK_ROWS, to);
    }

    private void restack(long first) {
        firstBlock = first;
        endBlock = Math.max(endBlock, first);
        RowFeed.clear(newer);
        for (long block = endBlock - 1; block >= first; block--) {
            Accumulator suffix = spare.isEmpty() ? head.newAccumulator() : spare.pop();
            RowFeed.clear(suffix);
            head.add(suffix, block * BLOCK_ROWS, (block + 1) * BLOCK_ROWS);
            if (!older.isEmpty()) {
                RowFeed.merge(suffix, older.element());
            }
            older.push(suffix);
        }
    }
}
