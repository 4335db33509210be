package rubus.storage.heap;

import static rubus.storage.error.SqlState.PROGRAM_LIMIT_EXCEEDED;

import java.util.List;
import rubus.storage.error.SqlException;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.toast.RowFields;
import rubus.storage.toast.Toaster;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.StoredValues;

/// The fields of a heap tuple, which a [TupleBuilder] can put together again.
final class TupleFields extends RowFields {
    /// A longer tuple is shortened, so that a page holds at least four.
    static final int TOAST_THRESHOLD =
            ((Page.SIZE - Page.align(Page.HEADER_BYTES + 4 * LinePointer.BYTES)) / 4) & -Long.BYTES;

    private final TupleLayout layout;

    TupleFields(TupleLayout layout) {
        super(layout.columns());
        this.layout = layout;
    }

    /// Takes apart the tuple that begins at `at`. Its bytes must not change while they are in use.
    void load(byte[] tuple, int at) {
        clear();
        int stored = TupleHeader.columnCount(tuple, at);
        int cursor = at + TupleHeader.dataOffset(tuple, at);
        for (int column = 0; column < columnCount(); column++) {
            if (column >= stored) {
                byte[] missing = layout.missingValue(column);
                if (missing != null) {
                    set(column, missing, 0, missing.length);
                }
            } else if (!TupleHeader.isNull(tuple, at, column)) {
                int start = StoredValues.start(layout.length(column), layout.alignment(column), tuple, at, cursor);
                cursor = StoredValues.end(layout.length(column), tuple, start);
                set(column, tuple, start, cursor);
            }
        }
    }

    /// Makes a row that is over the [#TOAST_THRESHOLD] fit, or fails. Returns the ids of the values that it moved out.
    List<Integer> shorten(HeapTable table, Transaction transaction) {
        List<Integer> savedValues =
                Toaster.shorten(this, table.spec().toast(), transaction, table.toastTarget(), HeapPages.LARGEST_TUPLE);
        int length = tupleLength();
        if (length > HeapPages.LARGEST_TUPLE) {
            throw new SqlException(
                    PROGRAM_LIMIT_EXCEEDED,
                    "row is too big: size " + Page.align(length) + ", maximum size " + HeapPages.LARGEST_TUPLE);
        }
        return savedValues;
    }

    @Override
    public int headerLength() {
        return TupleHeader.length(columnCount(), hasNulls());
    }

    @Override
    public int tupleLength() {
        return endOfValues(headerLength(), _ -> true);
    }
}
