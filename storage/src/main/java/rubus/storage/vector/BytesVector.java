package rubus.storage.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A vector of byte strings. Each is a range of some array: the vector's own arena, or memory that it refers to.
public final class BytesVector extends Vector {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final int FIRST_ARENA_BYTES = 128;
    private static final int LARGEST_ARENA_BYTES = 256 * 1024;
    private static final int SHORT_BYTES = 2 * Long.BYTES;
    private static final int BYTES_PER_SLOT = 3 * Integer.BYTES;

    private byte[][] arrays = new byte[1][];
    private int[] offsets = new int[1];
    private int[] lengths = new int[1];

    private byte[] arena = new byte[0];
    private int arenaUsed;
    private int[] viewSlots = new int[0];
    /// Arrays allocated since the last reset that only the slots still hold: full arenas and oversized values.
    private long retiredBytes;

    @Override
    public Representation representation() {
        return Representation.BYTES;
    }

    /// A view of the value, valid until this vector is reset.
    public Bytes get(int row) {
        int slot = slot(row);
        BytesVector shown = (BytesVector) owner;
        return new Bytes(shown.arrays[slot], shown.offsets[slot], shown.lengths[slot]);
    }

    public String getString(int row) {
        return get(row).toString();
    }

    public byte[] array(int row) {
        return ((BytesVector) owner).arrays[slot(row)];
    }

    public int offset(int row) {
        return ((BytesVector) owner).offsets[slot(row)];
    }

    public int length(int row) {
        return ((BytesVector) owner).lengths[slot(row)];
    }

    /// Sets `row` to a copy of `value`.
    public void set(int row, Bytes value) {
        set(row, value.array(), value.offset(), value.length());
    }

    public void set(int row, byte[] array, int offset, int length) {
        int target = allocate(row, length);
        System.arraycopy(array, offset, arrays[row], target, length);
    }

    public void setString(int row, String value) {
        refer(row, Bytes.of(value));
    }

    /// Sets `row` to `value` without copying, so its bytes must not change while this vector is read.
    public void refer(int row, Bytes value) {
        point(row, value.array(), value.offset(), value.length());
    }

    /// Sets `row` to a value whose array nobody else holds, without copying.
    public void adopt(int row, Bytes value) {
        retiredBytes += value.array().length;
        refer(row, value);
    }

    /// Like [#refer(int, Bytes)], for a range of an array.
    public void refer(int row, byte[] array, int offset, int length) {
        point(row, array, offset, length);
    }

    @Override
    public void gather(Vector source, int[] rows, int count) {
        reset(count);
        for (int i = 0; i < count; i++) {
            refer(i, source, rows[i]);
        }
    }

    /// Touches no value, and keeps the source's dictionary if it has one.
    @Override
    public void show(Vector source, int[] rows, int count) {
        if (source.isConstant()) {
            super.show(source, rows, count);
            return;
        }
        if (viewSlots.length < count) {
            viewSlots = new int[Math.max(count, 2 * viewSlots.length)];
        }
        int[] sourceSlots = source.codes();
        if (sourceSlots == null) {
            System.arraycopy(rows, 0, viewSlots, 0, count);
        } else {
            for (int i = 0; i < count; i++) {
                viewSlots[i] = sourceSlots[rows[i]];
            }
        }
        makeView(source, viewSlots);
    }

    @Override
    boolean copySlots(int firstRow, Vector source, int @Nullable [] rows, int count) {
        if (source.mayHaveNulls()) {
            return false;
        }
        BytesVector from = (BytesVector) source.owner;
        for (int i = 0; i < count; i++) {
            int slot = source.slot(rows == null ? i : rows[i]);
            byte[] array = from.arrays[slot];
            int offset = from.offsets[slot];
            int length = from.lengths[slot];
            if (length <= SHORT_BYTES
                    && offset <= array.length - SHORT_BYTES
                    && arenaUsed <= arena.length - SHORT_BYTES) {
                // Copying too much at once is quicker than copying just enough.
                WORD.set(arena, arenaUsed, (long) WORD.get(array, offset));
                WORD.set(arena, arenaUsed + Long.BYTES, (long) WORD.get(array, offset + Long.BYTES));
                point(firstRow + i, arena, arenaUsed, length);
                arenaUsed += length;
            } else {
                set(firstRow + i, array, offset, length);
            }
        }
        return true;
    }

    /// Gives `row` a value of `length` bytes for the caller to fill in, at the returned offset of [#array].
    public int allocate(int row, int length) {
        if (length > arena.length - arenaUsed) {
            if (length > LARGEST_ARENA_BYTES / 4) {
                retiredBytes += length;
                point(row, new byte[length], 0, length);
                return 0;
            }
            retiredBytes += arena.length;
            arena = new byte[Math.clamp(2L * (arena.length + length), FIRST_ARENA_BYTES, LARGEST_ARENA_BYTES)];
            arenaUsed = 0;
        }
        int offset = arenaUsed;
        arenaUsed += length;
        point(row, arena, offset, length);
        return offset;
    }

    @Override
    public long retainedBytes() {
        return retiredBytes + arena.length + (long) arrays.length * BYTES_PER_SLOT;
    }

    @Override
    void resize(int slots) {
        arrays = Arrays.copyOf(arrays, slots);
        offsets = Arrays.copyOf(offsets, slots);
        lengths = Arrays.copyOf(lengths, slots);
    }

    @Override
    void forgetValues() {
        if (retiredBytes > 0) {
            Arrays.fill(arrays, arena);
            retiredBytes = 0;
        }
        arenaUsed = 0;
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        set(row, ((BytesVector) source).get(sourceRow));
    }

    @Override
    void referToValue(int row, Vector source, int sourceRow) {
        refer(row, ((BytesVector) source).get(sourceRow));
    }

    private void point(int row, byte[] array, int offset, int length) {
        // Most slots already point at the arena, and skipping the store skips the collector's write barrier.
        if (arrays[row] != array) {
            arrays[row] = array;
        }
        offsets[row] = offset;
        lengths[row] = length;
    }
}
