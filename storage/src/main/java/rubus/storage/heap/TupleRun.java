package rubus.storage.heap;

import static rubus.storage.heap.TupleHeader.HAS_NULLS;
import static rubus.storage.heap.TupleHeader.HAS_VARIABLE_WIDTH;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rubus.storage.page.Page;
import rubus.storage.value.Payloads;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Scratch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Forms the tuples of a batch a column at a time. They lie as on a page, each below the one before, so that
/// neighbours reach a page in one copy. Rows are numbered as in their selection.
final class TupleRun {
    private final TupleLayout layout;

    /// Null for a dropped column.
    private final @Nullable Payloads[] columns;

    private final Scratch tuples = new Scratch();
    private int[] flags = new int[1];
    private int[] lengths = new int[1];
    private int[] starts = new int[1];
    private int[] cursors = new int[1];
    private int count;

    TupleRun(TupleLayout layout) {
        this.layout = layout;
        columns = layout.columns().stream()
                .map(column -> column.dropped() ? null : new Payloads(column.type()))
                .toArray(Payloads[]::new);
    }

    /// Works out the length of each selected row's tuple.
    void measure(Batch rows, Selection which) {
        count = which.size();
        if (lengths.length < count) {
            flags = new int[count];
            lengths = new int[count];
            starts = new int[count];
            cursors = new int[count];
        }
        int common = 0;
        Arrays.fill(flags, 0, count, 0);
        for (int column = 0; column < columns.length; column++) {
            common |= load(column, rows, which);
        }
        for (int i = 0; i < count; i++) {
            flags[i] |= common;
            lengths[i] = headerLength(i);
        }
        for (int column = 0; column < columns.length; column++) {
            if (columns[column] != null) {
                columns[column].advance(layout.column(column).packs(), lengths, count);
            }
        }
    }

    /// Whether a row has to be shortened, and so cannot be formed here.
    boolean isOversized(int row) {
        return lengths[row] > TupleFields.TOAST_THRESHOLD;
    }

    /// Forms about two pages of rows from `from` on, in place of the last, and returns the first that is left.
    int form(int from, HeaderDraft header) {
        int to = from;
        int bytes = 0;
        for (; to < count && bytes < 2 * Page.SIZE && !isOversized(to); to++) {
            bytes += Page.align(lengths[to]);
        }
        byte[] out = makeRoom(bytes);
        for (int i = from, start = bytes; i < to; i++) {
            start -= Page.align(lengths[i]);
            starts[i] = start;
            cursors[i] = start + headerLength(i);
            TupleHeader.describe(out, start, columns.length, flags[i]);
            header.writeInto(out, start);
        }
        for (int column = 0; column < columns.length; column++) {
            Payloads values = columns[column];
            if (values != null) {
                values.write(layout.column(column).packs(), out, cursors, from, to);
            }
        }
        for (int i = from; i < to; i++) {
            if ((flags[i] & HAS_NULLS) != 0) {
                markValues(i, out);
            }
        }
        return to;
    }

    /// Has a tuple that was formed elsewhere stand for an oversized row, in place of the last rows.
    void substitute(int row, TupleBuilder tuple, HeaderDraft header) {
        byte[] out = makeRoom(Page.align(tuple.end()));
        System.arraycopy(tuple.array(), 0, out, 0, tuple.end());
        header.writeInto(out, 0);
        starts[row] = 0;
        lengths[row] = tuple.end();
    }

    byte[] array() {
        return tuples.builder().array();
    }

    int start(int row) {
        return starts[row];
    }

    int length(int row) {
        return lengths[row];
    }

    /// Lets go of the batch.
    void clear() {
        for (Payloads values : columns) {
            if (values != null) {
                values.clear();
            }
        }
    }

    /// Returns the flags that the column gives to every row.
    private int load(int column, Batch rows, Selection which) {
        Payloads values = columns[column];
        if (values == null) {
            return HAS_NULLS;
        }
        Vector vector = rows.column(column);
        values.load(vector, which, 0, count);
        int present = layout.varies(column) ? HAS_VARIABLE_WIDTH : 0;
        if (!vector.mayHaveNulls()) {
            return present;
        }
        for (int i = 0; i < count; i++) {
            flags[i] |= values.length(i) == Payloads.NULL ? HAS_NULLS : present;
        }
        return 0;
    }

    private int headerLength(int row) {
        return TupleHeader.length(columns.length, (flags[row] & HAS_NULLS) != 0);
    }

    private byte[] makeRoom(int bytes) {
        tuples.builder().clear();
        tuples.builder().extend(bytes);
        Arrays.fill(array(), 0, bytes, (byte) 0);
        return array();
    }

    private void markValues(int row, byte[] out) {
        for (int column = 0; column < columns.length; column++) {
            Payloads values = columns[column];
            if (values != null && values.length(row) != Payloads.NULL) {
                TupleHeader.markPresent(out, starts[row], column);
            }
        }
    }
}
