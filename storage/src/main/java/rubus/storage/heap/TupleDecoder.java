package rubus.storage.heap;

import static rubus.storage.heap.TupleHeader.HAS_NULLS;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.ToastStore;
import rubus.storage.toast.ToastPointer;
import rubus.storage.toast.ToastedValues;
import rubus.storage.value.LengthHeader;
import rubus.storage.value.StoredForm;
import rubus.storage.value.StoredValues;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LittleEndian;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Turns [TupleCopies] into vectors, a column at a time, so that each loop knows its type and its rows do not wait for
/// one another. It walks no further into a tuple than the last column wanted.
final class TupleDecoder {
    /// How long the decoded values must stay valid, and what may be wrong with them.
    enum Use {
        /// The vectors may refer to the copies.
        SCAN,
        /// The vectors outlive the copies.
        FETCH,
        /// A scan that meets deleted rows. A TOAST value of one may be gone, in which case no snapshot sees the row.
        INDEX_BUILD
    }

    // In place of a value's offset.
    private static final int NULL = -1;
    private static final int OLDER_THAN_COLUMN = -2;

    private final TupleLayout layout;
    private final @Nullable ToastStore toast;
    private final Use use;
    private final ScanColumn[] wanted;

    /// For each table column up to the last one wanted, the positions in [#wanted] that need it.
    private final int[][] consumers;

    private final boolean readsTuples;

    /// For each row being decoded: how far into its tuple the walk has come, and where the current value begins.
    private int[] cursors = new int[1];

    private int[] values = new int[1];

    // The call in progress.
    private TupleCopies tuples = new TupleCopies();
    private int first;
    private int count;
    private int firstRow;

    TupleDecoder(HeapTable table, List<ScanColumn> columns, Use use) {
        this.layout = table.layout();
        this.toast = table.spec().toast();
        this.use = use;
        this.wanted = columns.toArray(ScanColumn[]::new);
        int needed = 0;
        boolean readsHeaders = false;
        for (ScanColumn column : wanted) {
            needed = Math.max(needed, column.source() + 1);
            readsHeaders |= column != ScanColumn.Header.CTID && column != ScanColumn.Header.INDEX_TID;
        }
        readsTuples = readsHeaders;
        consumers = new int[needed][];
        Arrays.fill(consumers, new int[0]);
        for (int position = 0; position < wanted.length; position++) {
            int column = wanted[position].source();
            if (column >= 0) {
                consumers[column] = Arrays.copyOf(consumers[column], consumers[column].length + 1);
                consumers[column][consumers[column].length - 1] = position;
            }
        }
    }

    /// Whether the tuples' bytes are needed at all, and not only their addresses.
    boolean readsTuples() {
        return readsTuples;
    }

    /// Appends the tuples from `from` on to `out`, and returns how many. It stops early, though never before the first
    /// row, if values that were compressed or out of line take too much memory.
    int decode(TupleCopies source, int from, Batch out) {
        tuples = source;
        first = from;
        count = source.count() - from;
        firstRow = out.size();
        out.reserve(firstRow + count);
        if (consumers.length > 0) {
            decodeValues(out);
        }
        for (int position = 0; position < wanted.length; position++) {
            if (wanted[position] instanceof ScanColumn.Header field) {
                decodeHeader(field, out.longs(position).slots());
            }
        }
        out.setSize(firstRow + count);
        return count;
    }

    private void decodeHeader(ScanColumn.Header field, long[] out) {
        for (int i = 0; i < count; i++) {
            out[firstRow + i] = switch (field) {
                case CTID -> tuples.tid(first + i);
                case INDEX_TID -> tuples.indexTid(first + i);
                case XMIN -> headerWord(i, TupleHeader.XMIN);
                case XMAX -> headerWord(i, TupleHeader.XMAX);
                case CMIN, CMAX -> headerWord(i, TupleHeader.COMMAND);
            };
        }
    }

    private long headerWord(int i, int offset) {
        return Integer.toUnsignedLong(LittleEndian.getInt(tuples.bytes(), tuples.start(first + i) + offset));
    }

    private void decodeValues(Batch out) {
        boolean complete = startCursors();
        int column = 0;
        if (complete) {
            for (int fixed = Math.min(layout.fixedColumns(), consumers.length); column < fixed; column++) {
                if (consumers[column].length > 0) {
                    offsetCursors(layout.fixedOffset(column), values);
                    emit(column, out);
                }
            }
            offsetCursors(layout.fixedEnd(), cursors);
        }
        for (; column < consumers.length; column++) {
            locate(column, complete);
            emit(column, out);
        }
    }

    /// Returns whether every tuple has a value for every column that the walk will pass.
    private boolean startCursors() {
        if (cursors.length < count) {
            cursors = new int[Math.max(count, 2 * cursors.length)];
            values = new int[cursors.length];
        }
        byte[] bytes = tuples.bytes();
        int flags = 0;
        int fewestColumns = Integer.MAX_VALUE;
        for (int i = 0; i < count; i++) {
            int start = tuples.start(first + i);
            cursors[i] = start + TupleHeader.dataOffset(bytes, start);
            flags |= TupleHeader.infomask(bytes, start);
            fewestColumns = Math.min(fewestColumns, TupleHeader.columnCount(bytes, start));
        }
        return (flags & HAS_NULLS) == 0 && fewestColumns >= consumers.length;
    }

    private void offsetCursors(int offset, int[] into) {
        for (int i = 0; i < count; i++) {
            into[i] = cursors[i] + offset;
        }
    }

    private void locate(int column, boolean complete) {
        byte[] bytes = tuples.bytes();
        int length = layout.length(column);
        int alignment = layout.alignment(column);
        for (int i = 0; i < count; i++) {
            if (!complete && column >= TupleHeader.columnCount(bytes, tuples.start(first + i))) {
                values[i] = OLDER_THAN_COLUMN;
            } else if (!complete && TupleHeader.isNull(bytes, tuples.start(first + i), column)) {
                values[i] = NULL;
            } else {
                values[i] = StoredValues.start(length, alignment, bytes, 0, cursors[i]);
                cursors[i] = StoredValues.end(length, bytes, values[i]);
            }
        }
    }

    private void emit(int column, Batch out) {
        for (int position : consumers[column]) {
            Vector vector = out.column(position);
            if (layout.column(column).dropped() || !(wanted[position] instanceof ScanColumn.Value)) {
                for (int i = 0; i < count; i++) {
                    emitFact(column, wanted[position], i, vector);
                }
            } else if (vector instanceof LongVector longs) {
                emitScalars(column, longs);
            } else {
                emitPayloads(column, vector);
            }
        }
    }

    private void emitScalars(int column, LongVector out) {
        byte[] bytes = tuples.bytes();
        long[] slots = out.slots();
        StoredForm form = layout.column(column).type().storedForm();
        int length = layout.length(column);
        for (int i = 0; i < count; i++) {
            if (values[i] >= 0) {
                slots[firstRow + i] = StoredValues.getScalar(form, length, bytes, values[i]);
            } else {
                emitAbsent(column, i, out);
            }
        }
    }

    private void emitPayloads(int column, Vector out) {
        byte[] bytes = tuples.bytes();
        ValueType type = layout.column(column).type();
        boolean varies = layout.varies(column);
        boolean refers = use != Use.FETCH && type.storedForm() == StoredForm.VARIABLE;
        long expanded = 0;
        for (int i = 0; i < count; i++) {
            int at = values[i];
            if (at < 0) {
                emitAbsent(column, i, out);
            } else if (!varies) {
                StoredValues.readPayload(type, bytes, at, at + layout.length(column), out, firstRow + i);
            } else if (LengthHeader.isPlain(bytes, at)) {
                int from = LengthHeader.payload(bytes, at);
                int to = at + LengthHeader.size(bytes, at);
                if (refers) {
                    ((BytesVector) out).refer(firstRow + i, new Bytes(bytes, from, to - from));
                } else {
                    StoredValues.readPayload(type, bytes, from, to, out, firstRow + i);
                }
            } else {
                expanded += emitToasted(type, i, out);
                if (expanded >= Batch.TARGET_BYTES) {
                    count = i + 1;
                }
            }
        }
    }

    private void emitAbsent(int column, int i, Vector out) {
        Vector missing = layout.column(column).missingValue();
        if (values[i] == OLDER_THAN_COLUMN && missing != null) {
            out.copy(firstRow + i, missing, 0);
        } else {
            out.setNull(firstRow + i);
        }
    }

    /// Returns the length of the payload.
    private int emitToasted(ValueType type, int i, Vector out) {
        byte[] bytes = tuples.bytes();
        Bytes payload = ToastedValues.payload(bytes, values[i], toast);
        if (payload == null) {
            if (use != Use.INDEX_BUILD
                    || !TupleHeader.mayHaveUpdater(TupleHeader.infomask(bytes, tuples.start(first + i)))) {
                throw ToastPointer.at(bytes, values[i]).lost();
            }
            out.setNull(firstRow + i);
            return 0;
        }
        if (type.storedForm() == StoredForm.VARIABLE) {
            ((BytesVector) out).adopt(firstRow + i, payload);
        } else {
            StoredValues.readPayload(type, payload.array(), payload.offset(), payload.end(), out, firstRow + i);
        }
        return payload.length();
    }

    /// Emits how a value is stored, or the NULL that a dropped column always is.
    private void emitFact(int column, ScanColumn fact, int i, Vector out) {
        byte[] bytes = values[i] == OLDER_THAN_COLUMN ? layout.missingValue(column) : tuples.bytes();
        if (bytes == null || values[i] == NULL || layout.column(column).dropped()) {
            out.setNull(firstRow + i);
            return;
        }
        ToastedValues.describe(fact, layout.length(column), bytes, Math.max(values[i], 0), out, firstRow + i);
    }
}
