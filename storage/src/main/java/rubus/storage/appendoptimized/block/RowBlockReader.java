package rubus.storage.appendoptimized.block;

import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import rubus.storage.table.ScanColumn;
import rubus.storage.toast.ToastPointer;
import rubus.storage.value.LengthHeader;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LittleEndian;

/// Decodes tuples a column at a time, so that each loop knows its type and touches only the columns wanted.
final class RowBlockReader extends BlockReader {
    private static final String OUTSIDE = "A value lies outside its row.";

    private record Tuples(Bytes content, @Nullable VarBlock places) implements Opened {
        @Override
        public long retainedBytes() {
            return content.length();
        }
    }

    private final RowFormat format;
    private final List<ScanColumn> wanted;
    private final ValueCodec[] codecs;

    /// For as many columns as the loaded block has.
    private TupleLayout small;

    private @Nullable TupleLayout large;

    private Bytes content = Bytes.EMPTY;

    /// Null if the content is one bare tuple.
    private @Nullable VarBlock tuples;

    /// For the rows being decoded: where each tuple begins, and the last ends; and where one column's values begin.
    private int[] starts = new int[2];

    private int[] positions = new int[1];

    RowBlockReader(RowFormat format, List<ScanColumn> wanted) {
        super(format.options());
        this.format = format;
        this.wanted = wanted;
        codecs = format.columns().stream().map(ValueCodec::new).toArray(ValueCodec[]::new);
        small = new TupleLayout(format.columns(), false);
    }

    @Override
    void open(Bytes blockContent, int rowCount, int columnCount) {
        use(index(blockContent, rowCount), columnCount);
    }

    @Override
    Opened index(Bytes blockContent, int rowCount) {
        return new Tuples(blockContent, frames.isBare() ? null : VarBlock.read(blockContent, rowCount));
    }

    @Override
    void use(Opened opened, int columnCount) {
        if (columnCount != small.columnCount()) {
            small = new TupleLayout(format.columns().subList(0, columnCount), false);
            large = null;
        }
        content = ((Tuples) opened).content;
        tuples = ((Tuples) opened).places;
    }

    @Override
    int decode(int from, int count, Batch out, int outRow) {
        int flags = locateTuples(from, count);
        int decoded = count;
        for (int position = 0; position < wanted.size(); position++) {
            ScanColumn what = wanted.get(position);
            if (!format.holds(what.source())) {
                continue;
            }
            ValueCodec codec = codecs[what.source()];
            if (what.source() >= small.columnCount() || codec.column.dropped()) {
                MissingValues.fill(codec.column, what, out.column(position), outRow, decoded);
            } else {
                locateValues(what.source(), flags, decoded);
                decoded = codec.read(
                        what, content.array(), positions, decoded, format.toast(), out.column(position), outRow);
            }
        }
        return decoded;
    }

    @Override
    void findToastValues(int row, IntConsumer valueIds) {
        int flags = locateTuples(row, 1);
        for (int column = 0; (flags & TupleLayout.HAS_EXTERNAL) != 0 && column < small.columnCount(); column++) {
            if (codecs[column].varies) {
                locateValues(column, flags, 1);
                if (positions[0] != ValueCodec.NULL && LengthHeader.isExternal(content.array(), positions[0])) {
                    valueIds.accept(
                            ToastPointer.at(content.array(), positions[0]).valueId());
                }
            }
        }
    }

    /// Fills [#starts], and returns the union of the tuples' first words.
    private int locateTuples(int from, int count) {
        if (positions.length < count) {
            positions = new int[Math.max(count, 2 * positions.length)];
            starts = new int[positions.length + 1];
        }
        int flags = 0;
        starts[0] = tuples == null ? content.offset() : tuples.start(from);
        for (int i = 0; i < count; i++) {
            starts[i + 1] = tuples == null ? content.end() : tuples.start(from + i + 1);
            int length = starts[i + 1] - starts[i];
            int word = length >= Long.BYTES ? LittleEndian.getInt(content.array(), starts[i]) : 0;
            Damage.unless(
                    (word & ~(Long.BYTES - 1)) == (TupleLayout.LEAD_BIT | length)
                            && length >= ((word & TupleLayout.HAS_NULLS) == 0 ? Long.BYTES : small.headerLength(true)),
                    "The length of a row is wrong.");
            flags |= word;
        }
        return flags;
    }

    /// Fills [#positions], checking that every value ends inside its tuple.
    private void locateValues(int column, int flags, int count) {
        ValueCodec codec = codecs[column];
        if (codec.varies || (flags & (TupleLayout.HAS_NULLS | TupleLayout.LARGE)) != 0) {
            for (int i = 0; i < count; i++) {
                positions[i] = locateValue(column, starts[i], starts[i + 1]);
            }
            return;
        }
        int offset = small.slotOffset(small.slotOfColumn[column]);
        int leastRoom = Integer.MAX_VALUE;
        for (int i = 0; i < count; i++) {
            positions[i] = starts[i] + offset;
            leastRoom = Math.min(leastRoom, starts[i + 1] - positions[i]);
        }
        Damage.unless(leastRoom >= codec.length, OUTSIDE);
    }

    private int locateValue(int column, int start, int end) {
        byte[] bytes = content.array();
        int word = LittleEndian.getInt(bytes, start);
        TupleLayout layout = (word & TupleLayout.LARGE) == 0 ? small : large();
        boolean hasNulls = (word & TupleLayout.HAS_NULLS) != 0;
        Damage.unless(!layout.isLarge || end - start >= layout.headerLength(hasNulls), OUTSIDE);
        int slot = layout.slotOfColumn[column];
        int offset = hasNulls ? layout.slotOffset(slot, bytes, start) : layout.slotOffset(slot);
        if (offset == ValueCodec.NULL) {
            return ValueCodec.NULL;
        }
        ValueCodec codec = codecs[column];
        int at = start + offset;
        if (codec.varies) {
            Damage.unless(layout.offsetBytes() <= end - at, OUTSIDE);
            int stored = layout.isLarge ? LittleEndian.getInt(bytes, at) : LittleEndian.getUnsignedShort(bytes, at);
            int origin = start + (hasNulls ? layout.bitmapGrowth : 0);
            Damage.unless(stored > at - origin && stored < end - origin, OUTSIDE);
            at = origin + stored;
        }
        codec.end(bytes, at, end);
        return at;
    }

    private TupleLayout large() {
        if (large == null) {
            large = new TupleLayout(format.columns().subList(0, small.columnCount()), true);
        }
        return large;
    }
}
