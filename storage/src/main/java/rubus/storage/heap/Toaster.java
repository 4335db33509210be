package rubus.storage.heap;

import static rubus.storage.error.SqlState.PROGRAM_LIMIT_EXCEEDED;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.table.StorageStrategy;
import rubus.storage.table.ToastStore;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.LengthHeader;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Shortens one oversized row, in PostgreSQL's four rounds. Each round takes the largest value first and stops as soon
/// as the row is short enough.
///
/// 1. Compress `EXTENDED` values, and move out at once any of those or any `EXTERNAL` one that is too long by itself.
/// 2. Move out the other `EXTENDED` and `EXTERNAL` values.
/// 3. Compress `MAIN` values.
/// 4. Move out `MAIN` values, but only if the row would not fit on a page.
final class Toaster {
    /// A longer tuple is shortened, so that a page holds at least four.
    static final int THRESHOLD =
            ((Page.SIZE - Page.align(Page.HEADER_BYTES + 4 * LinePointer.BYTES)) / 4) & -Long.BYTES;

    /// A value of this size or less is not worth a pointer.
    private static final int SMALL_VALUE = Page.align(LengthHeader.EXTERNAL_SIZE);

    private static final int NO_COLUMN = -1;

    private final TupleLayout layout;
    private final @Nullable ToastStore store;
    private final Transaction transaction;
    private final TupleFields fields;
    private final BitSet triedCompressing = new BitSet();
    private final List<Integer> savedValues = new ArrayList<>();

    private Toaster(HeapTable table, Transaction transaction, TupleFields fields) {
        this.layout = table.layout();
        this.store = table.spec().toast();
        this.transaction = transaction;
        this.fields = fields;
    }

    /// Makes a row that is over the [#THRESHOLD] fit, or fails. Returns the ids of the values that it moved out.
    static List<Integer> shorten(HeapTable table, Transaction transaction, TupleFields fields) {
        Toaster toaster = new Toaster(table, transaction, fields);
        toaster.compress(false, table.toastTarget());
        toaster.moveOut(false, table.toastTarget());
        toaster.compress(true, table.toastTarget());
        toaster.moveOut(true, HeapPages.LARGEST_TUPLE);
        int length = fields.tupleLength();
        if (length > HeapPages.LARGEST_TUPLE) {
            throw new SqlException(
                    PROGRAM_LIMIT_EXCEEDED,
                    "row is too big: size " + Page.align(length) + ", maximum size " + HeapPages.LARGEST_TUPLE);
        }
        return toaster.savedValues;
    }

    private void compress(boolean main, int target) {
        int room = target - TupleHeader.length(layout.columnCount(), fields.hasNulls());
        while (fields.tupleLength() > target) {
            int column = largest(main, true);
            if (column == NO_COLUMN) {
                return;
            }
            triedCompressing.set(column);
            if (layout.column(column).strategy() != StorageStrategy.EXTERNAL) {
                compress(column);
            }
            if (!main && store != null && fields.size(column) > room) {
                moveOut(store, column);
            }
        }
    }

    private void moveOut(boolean main, int target) {
        while (store != null && fields.tupleLength() > target) {
            int column = largest(main, false);
            if (column == NO_COLUMN) {
                return;
            }
            moveOut(store, column);
        }
    }

    private int largest(boolean main, boolean toCompress) {
        int largest = NO_COLUMN;
        int largestSize = SMALL_VALUE;
        for (int column = 0; column < layout.columnCount(); column++) {
            StorageStrategy strategy = layout.column(column).strategy();
            if (layout.varies(column)
                    && strategy != StorageStrategy.PLAIN
                    && (strategy == StorageStrategy.MAIN) == main
                    && !fields.isNull(column)
                    && fields.size(column) > largestSize
                    && (!toCompress || mayCompress(column))) {
                largest = column;
                largestSize = fields.size(column);
            }
        }
        return largest;
    }

    private boolean mayCompress(int column) {
        return !triedCompressing.get(column) && LengthHeader.isPlain(fields.array(column), fields.start(column));
    }

    private void compress(int column) {
        transaction.cancellation().check();
        int start = fields.start(column);
        int payload = LengthHeader.payload(fields.array(column), start);
        Bytes raw = new Bytes(fields.array(column), payload, start + fields.size(column) - payload);
        BytesBuilder compressed = new BytesBuilder();
        if (layout.column(column).compression().compress(raw, compressed)) {
            fields.set(column, compressed.array(), 0, compressed.length());
        }
    }

    private void moveOut(ToastStore into, int column) {
        ToastPointer pointer = ToastPointer.save(transaction, into, fields.array(column), fields.start(column));
        savedValues.add(pointer.valueId());
        fields.set(column, pointer.toBytes(), 0, LengthHeader.EXTERNAL_SIZE);
    }
}
