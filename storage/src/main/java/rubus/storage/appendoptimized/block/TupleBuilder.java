package rubus.storage.appendoptimized.block;

import java.util.stream.IntStream;
import rubus.storage.toast.RowFields;
import rubus.storage.toast.Toaster;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.StoredValues;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LittleEndian;

/// Forms MemTuples, shortening through TOAST those that are too long.
final class TupleBuilder {
    /// The values of the row being formed.
    private sealed interface Row permits BatchRow, ShortenedRow {
        boolean isNull(int column);

        void write(int column, BytesBuilder out, int base);
    }

    private final RowFormat format;
    private final ValueCodec[] codecs;
    private final int[] varyingColumns;
    private final TupleLayout small;
    private final TupleLayout large;
    private final int toastThreshold;
    private final BatchRow batchRow = new BatchRow();

    /// For each column of varying length, where its slot is in the tuple being formed.
    private final int[] slotPositions;

    TupleBuilder(RowFormat format) {
        this.format = format;
        codecs = format.columns().stream().map(ValueCodec::new).toArray(ValueCodec[]::new);
        varyingColumns =
                IntStream.range(0, codecs.length).filter(i -> codecs[i].varies).toArray();
        small = new TupleLayout(format.columns(), false);
        large = new TupleLayout(format.columns(), true);
        toastThreshold = format.toast() == null ? Integer.MAX_VALUE : VarBlock.toastThreshold(format.options());
        slotPositions = new int[codecs.length];
    }

    /// Names the batch whose rows [#add] adds.
    void readFrom(Batch rows) {
        batchRow.rows = rows;
        batchRow.mayHaveNulls = false;
        for (int column = 0; column < codecs.length; column++) {
            batchRow.mayHaveNulls |=
                    codecs[column].column.dropped() || rows.column(column).mayHaveNulls();
        }
    }

    /// Appends a row's tuple to `out`, whose length is a multiple of 8.
    void add(Transaction transaction, int row, BytesBuilder out) {
        int start = out.length();
        batchRow.row = row;
        form(batchRow, batchRow.mayHaveNulls, 0, out);
        if (out.length() - start > toastThreshold) {
            out.truncate(start);
            ShortenedRow fields = new ShortenedRow();
            fields.assignAll(batchRow.rows, row);
            int limit = VarBlock.longestTuple(format.options());
            boolean movedOut = !Toaster.shorten(fields, format.toast(), transaction, toastThreshold, limit)
                    .isEmpty();
            form(fields, true, movedOut ? TupleLayout.HAS_EXTERNAL : 0, out);
        }
    }

    private void form(Row row, boolean mayHaveNulls, int flags, BytesBuilder out) {
        boolean hasNulls = false;
        for (int column = 0; mayHaveNulls && !hasNulls && column < codecs.length; column++) {
            hasNulls = row.isNull(column);
        }
        int start = out.length();
        form(small, row, hasNulls, flags, out);
        if (out.length() - start > TupleLayout.LONGEST_SMALL) {
            out.truncate(start);
            form(large, row, hasNulls, flags | TupleLayout.LARGE, out);
        }
    }

    private void form(TupleLayout layout, Row row, boolean hasNulls, int flags, BytesBuilder out) {
        int start = out.extend(layout.headerLength(hasNulls));
        for (int at = start + TupleLayout.BITMAP; at < out.length(); at += Integer.BYTES) {
            LittleEndian.setInt(out.array(), at, 0);
        }
        for (int slot = 0; slot < codecs.length; slot++) {
            int column = layout.columnInSlot[slot];
            int end = out.length() + layout.slotLength(slot);
            if (hasNulls && row.isNull(column)) {
                Bitmap.set(out.array(), start + TupleLayout.BITMAP, slot);
            } else if (codecs[column].varies) {
                slotPositions[column] = out.extend(layout.offsetBytes());
            } else {
                row.write(column, out, start);
                while (out.length() < end) {
                    out.appendByte(0);
                }
            }
        }
        int origin = start + (hasNulls ? layout.bitmapGrowth : 0);
        for (int column : varyingColumns) {
            if (hasNulls && row.isNull(column)) {
                continue;
            }
            int padding = out.length();
            row.write(column, out, start);
            int offset = codecs[column].start(out.array(), start, padding) - origin;
            if (layout.isLarge) {
                LittleEndian.setInt(out.array(), slotPositions[column], offset);
            } else {
                LittleEndian.setShort(out.array(), slotPositions[column], offset);
            }
        }
        StoredValues.pad(out, start, Long.BYTES);
        int word = TupleLayout.LEAD_BIT | (out.length() - start) | flags | (hasNulls ? TupleLayout.HAS_NULLS : 0);
        LittleEndian.setInt(out.array(), start, word);
    }

    private final class BatchRow implements Row {
        Batch rows = new Batch();
        int row;
        boolean mayHaveNulls;

        @Override
        public boolean isNull(int column) {
            return codecs[column].isNull(rows.column(column), row);
        }

        @Override
        public void write(int column, BytesBuilder out, int base) {
            codecs[column].write(rows.column(column), row, out, base);
        }
    }

    private final class ShortenedRow extends RowFields implements Row {
        ShortenedRow() {
            super(format.columns());
        }

        @Override
        public void write(int column, BytesBuilder out, int base) {
            StoredValues.pad(out, base, alignment(column));
            out.append(array(column), start(column), size(column));
        }

        @Override
        public int headerLength() {
            return small.headerLength(hasNulls());
        }

        @Override
        public int tupleLength() {
            int length = lengthIn(small);
            return length > TupleLayout.LONGEST_SMALL ? lengthIn(large) : length;
        }

        private int lengthIn(TupleLayout layout) {
            int slotsEnd = layout.headerLength(hasNulls());
            for (int column = 0; column < codecs.length; column++) {
                slotsEnd += isNull(column) ? 0 : layout.slotLength(layout.slotOfColumn[column]);
            }
            return StoredValues.align(endOfValues(slotsEnd, column -> codecs[column].varies), Long.BYTES);
        }
    }
}
