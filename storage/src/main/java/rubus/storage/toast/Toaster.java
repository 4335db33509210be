package rubus.storage.toast;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.table.StorageStrategy;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.ToastStore;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.LengthHeader;
import rubus.storage.value.StoredValues;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Shortens one oversized row, in PostgreSQL's four rounds. Each round takes the largest value first and stops as soon
/// as the row is short enough.
///
/// 1. Compress `EXTENDED` values, and move out at once any of those or any `EXTERNAL` one that is too long by itself.
/// 2. Move out the other `EXTENDED` and `EXTERNAL` values.
/// 3. Compress `MAIN` values.
/// 4. Move out `MAIN` values, but only if the row would not fit on a page or in a block.
public final class Toaster {
    /// A value of this size or less is not worth a pointer.
    private static final int SMALL_VALUE = StoredValues.align(LengthHeader.EXTERNAL_SIZE, Long.BYTES);

    private static final int NO_COLUMN = -1;

    private final @Nullable ToastStore store;
    private final Transaction transaction;
    private final RowFields fields;
    private final BitSet triedCompressing = new BitSet();
    private final List<Integer> savedValues = new ArrayList<>();

    private Toaster(RowFields fields, @Nullable ToastStore store, Transaction transaction) {
        this.store = store;
        this.transaction = transaction;
        this.fields = fields;
    }

    /// Whether the values of a row can take more than `room` bytes, and any of them could then be shortened.
    public static boolean mayBeNeeded(List<StoredColumn> columns, int room) {
        long longestRow = 0;
        boolean toastable = false;
        for (StoredColumn column : columns) {
            if (column.dropped()) {
                continue;
            }
            longestRow += -longestRow & (column.type().alignment() - 1);
            if (column.type().length() != ValueType.VARIABLE_LENGTH) {
                longestRow += column.type().length();
                continue;
            }
            boolean unbounded = column.longestPayload() == StoredColumn.UNBOUNDED;
            longestRow += LengthHeader.LONG_BYTES + (unbounded ? Bytes.MAX_LENGTH : column.longestPayload());
            toastable |= column.strategy() != StorageStrategy.PLAIN;
        }
        return toastable && longestRow > room;
    }

    /// Shortens a row towards `target` bytes, and returns the ids of the values that it moved out.
    ///
    /// @param limit the length above which even `MAIN` values go; the row may still be longer afterwards
    public static List<Integer> shorten(
            RowFields fields, @Nullable ToastStore store, Transaction transaction, int target, int limit) {
        Toaster toaster = new Toaster(fields, store, transaction);
        toaster.compress(false, target);
        toaster.moveOut(false, target);
        toaster.compress(true, target);
        toaster.moveOut(true, limit);
        return toaster.savedValues;
    }

    private void compress(boolean main, int target) {
        int room = target - fields.headerLength();
        while (fields.tupleLength() > target) {
            int column = largest(main, true);
            if (column == NO_COLUMN) {
                return;
            }
            triedCompressing.set(column);
            if (fields.column(column).strategy() != StorageStrategy.EXTERNAL) {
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
        for (int column = 0; column < fields.columnCount(); column++) {
            StorageStrategy strategy = fields.column(column).strategy();
            if (fields.column(column).varies()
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
        if (fields.column(column).compressionFor(transaction).compress(raw, compressed)) {
            fields.set(column, compressed.array(), 0, compressed.length());
        }
    }

    private void moveOut(ToastStore into, int column) {
        ToastPointer pointer = ToastPointer.save(transaction, into, fields.array(column), fields.start(column));
        savedValues.add(pointer.valueId());
        fields.set(column, pointer.toBytes(), 0, LengthHeader.EXTERNAL_SIZE);
    }
}
