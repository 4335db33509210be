package rubus.storage.appendoptimized.block;

import java.util.Arrays;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.LengthHeader;
import rubus.storage.value.StoredValues;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Scratch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Fills `rle_type` blocks of [ColumnContent].
///
/// Whether a row fits is reckoned as Cloudberry does it, with a count or delta at its widest, so that blocks end on
/// the same rows.
final class RunLengthWriter extends BlockWriter {
    private static final long NO_DELTA = Long.MIN_VALUE;

    private final int index;
    private final ValueCodec codec;
    private final boolean takesDeltas;

    /// Always leaves space for the longer header of a BulkDense block.
    private final int room;

    private final Bitmap nulls = new Bitmap();
    private final Bitmap runs = new Bitmap();
    private final Bitmap differences = new Bitmap();
    private final BytesBuilder counts = new BytesBuilder();
    private final BytesBuilder deltas = new BytesBuilder();
    private final Scratch data = new Scratch();
    private final Scratch content = new Scratch();
    private int flags;
    private int countCount;
    private int deltaCount;

    /// The payload bytes of the rows that are repeats or deltas.
    private long savedBytes;

    /// The last item: as a scalar, or where it is in [#data]; and the length of its payload.
    private long lastScalar;

    private int lastStart;
    private int lastPayloadLength;

    /// Whether the last row is not NULL, and how often its item has been repeated.
    private boolean mayRepeat;

    private int repeats;

    RunLengthWriter(ColumnFormat format, BlockSink sink) {
        super(format.options(), sink);
        index = format.index();
        codec = new ValueCodec(format.column());
        takesDeltas = ColumnContent.takesDeltas(format.column().type());
        room = format.options().room() - Long.BYTES;
    }

    @Override
    void add(Transaction transaction, Batch rows, Selection which) {
        Vector values = rows.column(index);
        for (int i = 0; i < which.size(); i++) {
            int row = which.row(i);
            if (rowCount == FrameHeader.MOST_DENSE_ROWS || !tryAdd(values, row)) {
                flush();
                if (!tryAdd(values, row)) {
                    StoredValues.writeAligned(codec.column.type(), values, row, data.builder(), 0);
                    writeBare(data.builder().view());
                }
            }
        }
    }

    @Override
    void writeBlock(long firstRowNumber) {
        endRun();
        BytesBuilder out = content.builder();
        out.clear();
        int nullBits = has(flags, ColumnContent.HAS_NULLS) ? nulls.size() : 0;
        ColumnContent.appendHeader(
                out,
                ColumnContent.RUN_LENGTH_VERSION,
                flags,
                rowCount,
                runs.size() - deltaCount,
                data.builder().length());
        if (has(flags, ColumnContent.HAS_RUNS)) {
            ColumnContent.appendWords(out, nullBits, runs.size(), countCount, counts.length());
        }
        if (has(flags, ColumnContent.HAS_DELTAS)) {
            ColumnContent.appendWords(out, differences.size(), deltaCount, deltas.length());
        }
        if (has(flags, ColumnContent.HAS_NULLS)) {
            nulls.appendTo(out);
        }
        if (has(flags, ColumnContent.HAS_RUNS)) {
            runs.appendTo(out);
            out.append(counts.view());
        }
        if (has(flags, ColumnContent.HAS_DELTAS)) {
            differences.appendTo(out);
            out.append(deltas.view());
        }
        int spentBytes = out.length() - ColumnContent.HEADER_BYTES - Bitmap.bytesFor(nullBits);
        StoredValues.pad(out, 0, Long.BYTES);
        out.append(data.builder().view());
        frames.write(out.view(), firstRowNumber, rowCount, savedBytes - spentBytes);
    }

    @Override
    void clear() {
        nulls.clear();
        runs.clear();
        differences.clear();
        counts.clear();
        deltas.clear();
        data.reset();
        content.reset();
        flags = 0;
        countCount = 0;
        deltaCount = 0;
        savedBytes = 0;
        mayRepeat = false;
        repeats = 0;
    }

    private static boolean has(int flags, int flag) {
        return (flags & flag) != 0;
    }

    private boolean tryAdd(Vector values, int row) {
        if (codec.isNull(values, row)) {
            return tryNull();
        }
        BytesBuilder out = data.builder();
        int end = out.length();
        if (codec.isScalar) {
            long scalar = ((LongVector) values).get(row);
            if (mayRepeat && scalar == lastScalar) {
                return tryRepeat();
            }
            long delta = deltaTo(scalar);
            lastScalar = scalar;
            if (delta != NO_DELTA) {
                return tryDelta((int) delta);
            }
        }
        codec.write(values, row, out, 0);
        int start = codec.start(out.array(), 0, end);
        if (mayRepeat
                && !codec.isScalar
                && Arrays.equals(out.array(), lastStart, end, out.array(), start, out.length())) {
            out.truncate(end);
            return tryRepeat();
        }
        endRun();
        if (!fits(flags, 1, 1, 0)) {
            out.truncate(end);
            return false;
        }
        lastStart = start;
        lastPayloadLength = out.length() - (codec.varies ? LengthHeader.payload(out.array(), start) : start);
        addItem(false);
        return true;
    }

    /// The difference from the last item, with both taken as unsigned, if it may be stored as one.
    private long deltaTo(long scalar) {
        if (!takesDeltas || runs.size() == 0) {
            return NO_DELTA;
        }
        long mask = -1L >>> (Long.SIZE - Byte.SIZE * codec.length);
        long from = lastScalar & mask;
        long to = scalar & mask;
        long distance = Long.compareUnsigned(to, from) >= 0 ? to - from : from - to;
        return Long.compareUnsigned(distance, ColumnContent.DELTA_LIMIT) < 0 ? to - from : NO_DELTA;
    }

    private boolean tryNull() {
        endRun();
        if (!fits(flags | ColumnContent.HAS_NULLS, 1, 0, 0)) {
            return false;
        }
        flags |= ColumnContent.HAS_NULLS;
        nulls.add(true);
        mayRepeat = false;
        rowCount++;
        return true;
    }

    private boolean tryRepeat() {
        // Later repeats of a run need no more room than its first did.
        if (repeats == 0) {
            if (!fits(flags | ColumnContent.HAS_RUNS, 0, 1, Integer.BYTES)) {
                return false;
            }
            flags |= ColumnContent.HAS_RUNS;
            runs.setLast();
        }
        repeats++;
        savedBytes += lastPayloadLength;
        rowCount++;
        return true;
    }

    private boolean tryDelta(int delta) {
        endRun();
        if (!fits(flags | ColumnContent.HAS_DELTAS, 1, 1, Integer.BYTES)) {
            return false;
        }
        flags |= ColumnContent.HAS_DELTAS;
        ColumnContent.appendDelta(deltas, delta);
        deltaCount++;
        savedBytes += codec.length;
        addItem(true);
        return true;
    }

    private void addItem(boolean isDifference) {
        nulls.add(false);
        runs.add(false);
        differences.add(isDifference);
        mayRepeat = true;
        rowCount++;
    }

    private void endRun() {
        if (repeats > 0) {
            ColumnContent.appendCount(counts, repeats);
            countCount++;
            repeats = 0;
        }
    }

    /// Whether the block would fit with these parts, and with so many more bits and bytes in them.
    private boolean fits(int parts, int moreNullBits, int moreRunBits, int moreBytes) {
        int length = ColumnContent.HEADER_BYTES + moreBytes;
        if (has(parts, ColumnContent.HAS_NULLS)) {
            length += Bitmap.bytesFor(nulls.size() + moreNullBits);
        }
        if (has(parts, ColumnContent.HAS_RUNS)) {
            length += ColumnContent.RUN_HEADER_BYTES + Bitmap.bytesFor(runs.size() + moreRunBits) + counts.length();
        }
        if (has(parts, ColumnContent.HAS_DELTAS)) {
            length += ColumnContent.DELTA_HEADER_BYTES + Bitmap.bytesFor(differences.size() + 1) + deltas.length();
        }
        return data.builder().length() <= room - StoredValues.align(length, Long.BYTES);
    }
}
