package rubus.storage.heap;

import static rubus.storage.heap.TupleHeader.HAS_EXTERNAL;
import static rubus.storage.heap.TupleHeader.HAS_NULLS;
import static rubus.storage.heap.TupleHeader.HAS_VARIABLE_WIDTH;

import java.util.Arrays;
import rubus.storage.page.Page;
import rubus.storage.value.StoredValues;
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
                TupleHeader.markPresent(array(), start, column);
            }
            StoredValues.pad(out, start, fields.alignment(column));
            out.append(fields.array(column), fields.start(column), fields.size(column));
            flags |= (layout.varies(column) ? HAS_VARIABLE_WIDTH : 0) | (fields.isExternal(column) ? HAS_EXTERNAL : 0);
        }
        TupleHeader.describe(array(), start, layout.columnCount(), flags);
        return start;
    }

    private int addHeader(boolean hasNulls) {
        BytesBuilder out = tuples.builder();
        int length = TupleHeader.length(layout.columnCount(), hasNulls);
        int start = Page.align(out.length());
        out.extend(start + length - out.length());
        byte[] tuple = out.array();
        Arrays.fill(tuple, start + TupleHeader.FIXED_BYTES, start + length, (byte) 0);

        return start;
    }
}
