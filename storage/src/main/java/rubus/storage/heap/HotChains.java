package rubus.storage.heap;

import static rubus.storage.heap.TupleHeader.HOT_UPDATED;
import static rubus.storage.heap.TupleHeader.XMIN_FROZEN;
import static rubus.storage.heap.TupleHeader.XMIN_INVALID;

import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.value.Tid;

/// Walks HOT chains: versions of a row on one page that share the index entries of the chain's *root*.
///
/// A root is a tuple that is not heap-only, or a redirect that pruning left in its place. The page is locked.
final class HotChains {
    /// The item number that ends a chain.
    static final int END = 0;

    private HotChains() {}

    /// The oldest version in the chain whose root is `root`, or [#END] if that item is no root.
    static int first(Page page, int root) {
        if (root < 1 || root > page.itemCount()) {
            return END;
        }
        int pointer = page.linePointer(root);
        return switch (LinePointer.state(pointer)) {
            case LinePointer.REDIRECT -> LinePointer.offset(pointer);
            case LinePointer.NORMAL -> TupleHeader.isHeapOnly(page, LinePointer.offset(pointer)) ? END : root;
            default -> END;
        };
    }

    /// The version that follows the one at offset `at`, or [#END]. A version known to be aborted has none.
    static int next(Page page, int at, TransactionManager transactions) {
        if ((TupleHeader.infomask2(page, at) & HOT_UPDATED) == 0
                || (TupleHeader.infomask(page, at) & XMIN_FROZEN) == XMIN_INVALID) {
            return END;
        }
        long updater = TupleHeader.updater(page, at, transactions);
        int item = Tid.item(TupleHeader.ctid(page, at));
        int successor = HeapPages.tupleAt(page, item);
        // The successor of an aborted update may have been pruned, and its item given to a stranger.
        boolean follows = successor != HeapPages.NO_TUPLE && TupleHeader.xmin(page, successor) == (int) updater;
        return follows ? item : END;
    }

    /// An array for [#findRoots].
    static int[] newRoots() {
        return new int[HeapPages.MOST_TUPLES + 1];
    }

    /// Sets `roots[item]` for every item of the page. A version that is in no chain is given its own item.
    static void findRoots(Page page, TransactionManager transactions, int[] roots) {
        int count = page.itemCount();
        for (int item = 1; item <= count; item++) {
            roots[item] = item;
        }
        for (int root = 1; root <= count; root++) {
            for (int item = first(page, root); item != END; item = next(page, page.itemOffset(item), transactions)) {
                roots[item] = root;
            }
        }
    }
}
