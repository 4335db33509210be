package rubus.storage.appendoptimized.block;

import rubus.storage.transaction.Transaction;
import rubus.storage.value.StoredForm;
import rubus.storage.value.StoredValues;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Scratch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Fills plain blocks of [ColumnContent].
final class PlainColumnWriter extends BlockWriter {
    private static final int MOST_ROWS = FrameHeader.MOST_SMALL_ROWS - 1;

    private final int index;
    private final ValueCodec codec;

    /// The most bytes that the bitmap and the values may take. The content must stay strictly below the block's room.
    private final int room;

    private final Bitmap nulls = new Bitmap();
    private final Scratch data = new Scratch();
    private final Scratch content = new Scratch();
    private boolean hasNulls;

    PlainColumnWriter(ColumnFormat format, BlockSink sink) {
        super(format.options(), sink);
        index = format.index();
        codec = new ValueCodec(format.column());
        room = format.options().room() - ColumnContent.HEADER_BYTES - 1;
    }

    @Override
    void add(Transaction transaction, Batch rows, Selection which) {
        Vector values = rows.column(index);
        boolean onlyScalars = codec.isScalar && !values.mayHaveNulls() && !codec.column.dropped();
        for (int i = 0; i < which.size(); i++) {
            if (onlyScalars && !hasNulls) {
                i += addScalars((LongVector) values, which, i);
            }
            if (i < which.size() && !tryAdd(values, which.row(i))) {
                flush();
                if (!tryAdd(values, which.row(i))) {
                    StoredValues.writeAligned(codec.column.type(), values, which.row(i), data.builder(), 0);
                    writeBare(data.builder().view());
                }
            }
        }
    }

    @Override
    void writeBlock(long firstRowNumber) {
        BytesBuilder out = content.builder();
        out.clear();
        int flags = hasNulls ? ColumnContent.HAS_NULLS : 0;
        int bitmapBytes = hasNulls ? bitmapBytes(rowCount) : 0;
        ColumnContent.appendHeader(
                out,
                ColumnContent.PLAIN_VERSION,
                flags,
                rowCount,
                bitmapBytes,
                data.builder().length());
        if (hasNulls) {
            nulls.appendTo(out);
            StoredValues.pad(out, 0, Long.BYTES);
        }
        out.append(data.builder().view());
        frames.write(out.view(), firstRowNumber, rowCount, 0);
    }

    @Override
    void clear() {
        nulls.clear();
        data.reset();
        content.reset();
        hasNulls = false;
    }

    private static int bitmapBytes(int rows) {
        return StoredValues.align(Bitmap.bytesFor(rows), Long.BYTES);
    }

    /// Adds as many of the selected values from `from` on as fit, and returns how many.
    private int addScalars(LongVector values, Selection which, int from) {
        BytesBuilder out = data.builder();
        int length = codec.length;
        StoredForm form = codec.form;
        int count = Math.min(which.size() - from, Math.min(MOST_ROWS - rowCount, (room - out.length()) / length));
        int at = out.extend(count * length);
        byte[] bytes = out.array();
        for (int i = 0; i < count; i++) {
            StoredValues.setScalar(form, length, values.get(which.row(from + i)), bytes, at + i * length);
        }
        nulls.addClear(count);
        rowCount += count;
        return count;
    }

    private boolean tryAdd(Vector values, int row) {
        BytesBuilder out = data.builder();
        int start = out.length();
        boolean isNull = codec.isNull(values, row);
        if (!isNull) {
            codec.write(values, row, out, 0);
        }
        if (rowCount == MOST_ROWS || out.length() + (isNull || hasNulls ? bitmapBytes(rowCount + 1) : 0) > room) {
            out.truncate(start);
            return false;
        }
        nulls.add(isNull);
        hasNulls |= isNull;
        rowCount++;
        return true;
    }
}
