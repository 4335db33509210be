package rubus.storage.appendoptimized.block;

import java.util.Arrays;
import rubus.storage.value.StoredValues;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LittleEndian;

/// The [ColumnContent] of one block, checked and indexed so that any row can be found: where each entry's value is, and
/// on which row each entry ends. Runs are not expanded, so the index is never much larger than the block.
final class ColumnEntries implements BlockReader.Opened {
    private static final String MISMATCH = "The parts of the column's content do not add up.";
    private static final int ABSENT = -1;

    private final ValueCodec codec;
    private final boolean takesDeltas;

    /// The values of a block with deltas, with every delta undone.
    private final BytesBuilder restored = new BytesBuilder();

    private byte[] values = new byte[0];

    /// Whether the values lie evenly spaced from [#firstValue], one for each row, so that nothing else is filled in.
    private boolean isRegular;

    private int firstValue;
    private boolean hasRuns;
    private int entryCount;
    private int[] positions = new int[1];
    private int[] endRows = new int[1];

    // The content being read, and how far.
    private byte[] bytes = new byte[0];
    private int cursor;
    private int limit;

    ColumnEntries(ValueCodec codec) {
        this.codec = codec;
        takesDeltas = ColumnContent.takesDeltas(codec.column.type());
    }

    @Override
    public long retainedBytes() {
        return (long) bytes.length
                + (values == bytes ? 0 : values.length)
                + (long) Integer.BYTES * (positions.length + endRows.length);
    }

    /// The array in which [#locate] finds values.
    byte[] values() {
        return values;
    }

    void openBare(Bytes content) {
        Damage.unless(codec.end(content.array(), content.offset(), content.end()) == content.end(), MISMATCH);
        values = content.array();
        firstValue = content.offset();
        isRegular = true;
    }

    void open(Bytes content, int rowCount) {
        bytes = content.array();
        values = bytes;
        cursor = content.offset();
        limit = content.end();
        int first = word();
        int flags = first >>> Short.SIZE;
        Damage.unless(word() == rowCount, "The header of the values disagrees with that of the block.");
        switch ((short) first) {
            case ColumnContent.PLAIN_VERSION -> openPlain(flags, rowCount);
            case ColumnContent.RUN_LENGTH_VERSION -> openRunLength(content.offset(), flags, rowCount);
            default -> throw new Damage("The column's content is of no known version.");
        }
    }

    /// Fills `into` with the positions of the values of `count` rows, or [ValueCodec#NULL].
    void locate(int from, int count, int[] into) {
        if (isRegular) {
            for (int i = 0; i < count; i++) {
                into[i] = firstValue + (from + i) * codec.length;
            }
        } else if (!hasRuns) {
            System.arraycopy(positions, from, into, 0, count);
        } else {
            int found = Arrays.binarySearch(endRows, 0, entryCount, from);
            int entry = found >= 0 ? found + 1 : -found - 1;
            for (int i = 0; i < count; i++) {
                entry += from + i == endRows[entry] ? 1 : 0;
                into[i] = positions[entry];
            }
        }
    }

    private void openPlain(int flags, int rowCount) {
        int bitmapBytes = word();
        int dataBytes = word();
        boolean hasNulls = flags == ColumnContent.HAS_NULLS;
        Damage.unless(
                (hasNulls || flags == 0)
                        && rowCount <= FrameHeader.MOST_SMALL_ROWS
                        && bitmapBytes == (hasNulls ? StoredValues.align(Bitmap.bytesFor(rowCount), Long.BYTES) : 0),
                MISMATCH);
        int nulls = part(hasNulls, bitmapBytes);
        Damage.unless(dataBytes == limit - cursor, MISMATCH);
        hasRuns = false;
        firstValue = cursor;
        isRegular = !hasNulls && codec.isScalar;
        if (isRegular) {
            Damage.unless(dataBytes == rowCount * codec.length, MISMATCH);
        } else {
            findValues(rowCount, nulls, ABSENT, new Numbers(0, 0));
        }
    }

    private void openRunLength(int start, int flags, int rowCount) {
        boolean hasNulls = (flags & ColumnContent.HAS_NULLS) != 0;
        boolean hasDeltas = (flags & ColumnContent.HAS_DELTAS) != 0;
        hasRuns = (flags & ColumnContent.HAS_RUNS) != 0;
        isRegular = false;
        int storedCount = word();
        int dataBytes = word();
        int nullBits = hasRuns ? word() : rowCount;
        int runBits = hasRuns ? word() : 0;
        int countCount = hasRuns ? word() : 0;
        int countBytes = hasRuns ? word() : 0;
        int deltaBits = hasDeltas ? word() : 0;
        int deltaCount = hasDeltas ? word() : 0;
        int deltaBytes = hasDeltas ? word() : 0;
        int itemCount = storedCount + deltaCount;
        int entries = hasNulls ? nullBits : itemCount;
        Damage.unless(
                flags < 2 * ColumnContent.HAS_DELTAS
                        && (takesDeltas || !hasDeltas)
                        && (!hasRuns || runBits == itemCount)
                        && (!hasDeltas || deltaBits == itemCount)
                        && (hasRuns || entries == rowCount)
                        && itemCount >= 0
                        && itemCount <= entries
                        && entries / Byte.SIZE <= limit - cursor,
                MISMATCH);
        int nulls = part(hasNulls, Bitmap.bytesFor(entries));
        int runs = part(hasRuns, Bitmap.bytesFor(itemCount));
        Numbers counts = new Numbers(part(true, countBytes), cursor);
        int differences = part(hasDeltas, Bitmap.bytesFor(itemCount));
        Numbers deltas = new Numbers(part(true, deltaBytes), cursor);
        part(true, (start - cursor) & (Long.BYTES - 1));
        Damage.unless(dataBytes == limit - cursor && countItems(entries, nulls) == itemCount, MISMATCH);
        findValues(entries, nulls, differences, deltas);
        Damage.unless(!hasRuns || findRuns(runs, counts) == rowCount, MISMATCH);
        Damage.unless(counts.gaveExactly(countCount) && deltas.gaveExactly(deltaCount), MISMATCH);
    }

    private int countItems(int entries, int nulls) {
        int items = entries;
        for (int entry = 0; nulls != ABSENT && entry < entries; entry++) {
            items -= Bitmap.isSet(bytes, nulls, entry) ? 1 : 0;
        }
        return items;
    }

    /// Fills [#positions] from the values, which are the rest of the content.
    private void findValues(int entries, int nulls, int differences, Numbers deltas) {
        entryCount = entries;
        if (positions.length < entries) {
            positions = new int[entries];
        }
        restored.clear();
        int base = cursor;
        int item = 0;
        long last = 0;
        for (int entry = 0; entry < entries; entry++) {
            if (nulls != ABSENT && Bitmap.isSet(bytes, nulls, entry)) {
                positions[entry] = ValueCodec.NULL;
            } else if (differences == ABSENT) {
                positions[entry] = nextValue(base);
            } else {
                last = Bitmap.isSet(bytes, differences, item++)
                        ? last + deltas.nextDelta()
                        : StoredValues.getScalar(codec.form, codec.length, bytes, nextValue(base));
                positions[entry] = restored.extend(codec.length);
                values = restored.array();
                StoredValues.setScalar(codec.form, codec.length, last, values, positions[entry]);
            }
        }
        Damage.unless(cursor == limit, MISMATCH);
    }

    private int nextValue(int base) {
        Damage.unless(cursor < limit, MISMATCH);
        int start = codec.start(bytes, base, cursor);
        cursor = codec.end(bytes, start, limit);
        return start;
    }

    /// Fills [#endRows], and returns the number of rows.
    private long findRuns(int runs, Numbers counts) {
        if (endRows.length < entryCount) {
            endRows = new int[entryCount];
        }
        long rows = 0;
        int item = 0;
        for (int entry = 0; entry < entryCount; entry++) {
            boolean repeats = positions[entry] != ValueCodec.NULL && Bitmap.isSet(bytes, runs, item++);
            rows += repeats ? 1L + counts.nextCount() : 1;
            endRows[entry] = (int) rows;
        }
        return rows;
    }

    private int word() {
        return LittleEndian.getInt(bytes, part(true, Integer.BYTES));
    }

    /// Passes over a part of the content, and returns where it begins.
    private int part(boolean isPresent, int length) {
        if (!isPresent) {
            return ABSENT;
        }
        Damage.unless(length >= 0 && length <= limit - cursor, MISMATCH);
        cursor += length;
        return cursor - length;
    }

    /// The counts or the deltas of a block.
    private final class Numbers {
        private final int end;
        private int at;
        private int given;

        Numbers(int start, int end) {
            this.at = start;
            this.end = end;
        }

        int nextCount() {
            return next(ColumnContent.LENGTH_BITS);
        }

        int nextDelta() {
            int start = at;
            int magnitude = next(ColumnContent.DELTA_TAG_BITS);
            return Bitmap.isSet(bytes, start, Byte.SIZE - ColumnContent.DELTA_TAG_BITS) ? magnitude : -magnitude;
        }

        boolean gaveExactly(int count) {
            return at == end && given == count;
        }

        private int next(int tagBits) {
            Damage.unless(at < end, MISMATCH);
            int first = Byte.toUnsignedInt(bytes[at++]);
            int more = first >>> (Byte.SIZE - ColumnContent.LENGTH_BITS);
            Damage.unless(more <= end - at, MISMATCH);
            int magnitude = first & (0xFF >>> tagBits);
            for (; more > 0; more--) {
                magnitude = magnitude << Byte.SIZE | Byte.toUnsignedInt(bytes[at++]);
            }
            given++;
            return magnitude;
        }
    }
}
