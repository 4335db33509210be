package rubus.storage.heap;

import static rubus.storage.heap.TupleHeader.HAS_EXTERNAL;
import static rubus.storage.heap.TupleHeader.HAS_NULLS;
import static rubus.storage.heap.TupleHeader.HAS_VARIABLE_WIDTH;

import java.util.Arrays;
import rubus.storage.page.Page;
import rubus.storage.value.LittleEndian;
import rubus.storage.value.StoredValues;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Scratch;

/// Forms tuples, one after the other in one array, each at a multiple of 8. Their headers describe their values; the
/// history is left for a [HeaderDraft] to fill in.
final class TupleBuilder {
    private final TupleLayout layout;
    private final Scratch tuples = new Scratch();

    TupleBuilder(TupleLayout layout) {
        this.layout = layout;
    }

    byte[] array() {
        return tuples.builder().array();
    }

    /// Where the last tuple ends.
    int end() {
        return tuples.builder().length();
    }

    void clear() {
        tuples.reset();
    }

    /// Drops the tuple that begins at `start`, and any after it.
    void truncate(int start) {
        tuples.builder().truncate(start);
    }

    /// Adds a row as it is, however long, and returns where its tuple begins.
    int add(Batch rows, int row) {
        int count = layout.columnCount();
        boolean hasNulls = false;
        for (int column = 0; column < count && !hasNulls; column++) {
            hasNulls = isNull(rows, row, column);
        }
        int start = addHeader(hasNulls);
        int flags = hasNulls ? HAS_NULLS : 0;
        for (int column = 0; column < count; column++) {
            if (hasNulls) {
                if (isNull(rows, row, column)) {
                    continue;
                }
                markPresent(start, column);
            }
            layout.column(column).write(rows.column(column), row, tuples.builder(), start);
            flags |= layout.varies(column) ? HAS_VARIABLE_WIDTH : 0;
        }
        LittleEndian.setShort(array(), start + TupleHeader.INFOMASK, flags);
        return start;
    }

    /// Adds a row that fits on a page, and returns where its tuple begins.
    int add(TupleFields fields) {
        BytesBuilder out = tuples.builder();
        boolean hasNulls = fields.hasNulls();
        int start = addHeader(hasNulls);
        int flags = hasNulls ? HAS_NULLS : 0;
        for (int column = 0; column < layout.columnCount(); column++) {
            if (fields.isNull(column)) {
                continue;
            }
            if (hasNulls) {
                markPresent(start, column);
            }
            StoredValues.pad(out, start, fields.alignment(column));
            out.append(fields.array(column), fields.start(column), fields.size(column));
            flags |= (layout.varies(column) ? HAS_VARIABLE_WIDTH : 0) | (fields.isExternal(column) ? HAS_EXTERNAL : 0);
        }
        LittleEndian.setShort(array(), start + TupleHeader.INFOMASK, flags);
        return start;
    }

    private boolean isNull(Batch rows, int row, int column) {
        return layout.column(column).dropped() || rows.column(column).isNull(row);
    }

    private int addHeader(boolean hasNulls) {
        BytesBuilder out = tuples.builder();
        int length = TupleHeader.length(layout.columnCount(), hasNulls);
        int start = Page.align(out.length());
        out.extend(start + length - out.length());
        byte[] tuple = out.array();
        Arrays.fill(tuple, start + TupleHeader.FIXED_BYTES, start + length, (byte) 0);
        LittleEndian.setShort(tuple, start + TupleHeader.INFOMASK2, layout.columnCount());
        tuple[start + TupleHeader.DATA_OFFSET] = (byte) length;
        return start;
    }

    private void markPresent(int start, int column) {
        array()[start + TupleHeader.FIXED_BYTES + (column >>> 3)] |= (byte) (1 << (column & 7));
    }
}
