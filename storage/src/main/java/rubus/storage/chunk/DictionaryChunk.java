package rubus.storage.chunk;

import org.jspecify.annotations.Nullable;
import rubus.storage.filter.Range;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// Byte strings as codes for the distinct ones, which are its *entries*. NULL is an entry like any other.
final class DictionaryChunk extends Chunk {
    /// With fewer rows for each entry, setting up the entries costs a scan about what the codes save it.
    private static final int LEAST_ROWS_PER_ENTRY = 3;
    /// The attempt ends early if nearly all of this many first rows are distinct.
    private static final int TRIAL_ROWS = 1024;

    private static final int MOST_TRIAL_ENTRIES = TRIAL_ROWS - TRIAL_ROWS / 8;

    private static final int FEWEST_ROWS = 8;
    /// Values made to collide end in a plain chunk, and not in quadratic time.
    private static final int MOST_PROBES = 64;

    private final StringChunk entries;
    private final PackedLongs codes;

    private DictionaryChunk(
            @Nullable ValueType type, BytesVector source, long[] codes, int[] firstRows, int entryCount) {
        super(type, source, codes.length);
        BytesVector distinct = new BytesVector();
        distinct.gather(source, firstRows, entryCount);
        this.entries = new StringChunk(type, distinct, entryCount);
        this.codes = PackedLongs.of(codes, codes.length, 0, entryCount - 1);
    }

    /// Null if too many of the values are distinct.
    static @Nullable DictionaryChunk tryOf(@Nullable ValueType type, BytesVector source, int count) {
        int mostEntries = count / LEAST_ROWS_PER_ENTRY;
        if (count < FEWEST_ROWS) {
            return null;
        }
        int[] firstRows = new int[mostEntries];
        long[] codes = new long[count];
        // Open addressing, at most half full. A slot holds an entry's code plus one.
        int[] slots = new int[4 * Integer.highestOneBit(mostEntries)];
        int entryCount = 0;
        for (int row = 0; row < count; row++) {
            int slot = (source.isNull(row) ? 0 : source.get(row).hash(0)) & (slots.length - 1);
            for (int probes = 0; slots[slot] != 0 && !areSame(source, firstRows[slots[slot] - 1], row); probes++) {
                if (probes == MOST_PROBES) {
                    return null;
                }
                slot = (slot + 1) & (slots.length - 1);
            }
            if (slots[slot] == 0) {
                if (entryCount == mostEntries || (entryCount == MOST_TRIAL_ENTRIES && row < TRIAL_ROWS)) {
                    return null;
                }
                firstRows[entryCount++] = row;
                slots[slot] = entryCount;
            }
            codes[row] = slots[slot] - 1L;
        }
        return new DictionaryChunk(type, source, codes, firstRows, entryCount);
    }

    PackedLongs codes() {
        return codes;
    }

    int entryCount() {
        return entries.rowCount();
    }

    void readEntries(ChunkReader reader) {
        entries.read(Rows.of(null, 0, entryCount()), reader);
    }

    @Override
    void read(Rows rows, ChunkReader reader) {
        if (rows.count() < Math.min(entryCount(), Batch.MAX_ROWS) && !reader.shows(this)) {
            super.read(rows, reader);
        } else {
            reader.showCodes(this, rows);
        }
    }

    @Override
    @Nullable
    Range findRange() {
        return entries.findRange();
    }

    @Override
    void copyValue(int row, Vector out, int outRow) {
        entries.copyValue((int) codes.get(row), out, outRow);
    }

    @Override
    long valueBytes() {
        return entries.retainedBytes() + codes.retainedBytes();
    }

    private static boolean areSame(BytesVector values, int row, int other) {
        return (values.isNull(row) || values.isNull(other))
                ? values.isNull(row) == values.isNull(other)
                : values.get(row).equals(values.get(other));
    }
}
