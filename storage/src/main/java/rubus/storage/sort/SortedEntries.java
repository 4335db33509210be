package rubus.storage.sort;

import rubus.storage.vector.Bytes;
import rubus.storage.vector.LittleEndian;

/// A cursor over entries in key order. The views that it gives are valid until it next moves.
///
/// An entry has one layout, in memory and in files:
///
/// | offset | size | field                  |
/// |--------|------|------------------------|
/// | 0      | 4    | the key's length       |
/// | 4      | 4    | the payload's length   |
/// | 8      |      | the key, the payload   |
public abstract class SortedEntries {
    static final int HEADER_BYTES = 2 * Integer.BYTES;

    private byte[] array = new byte[0];
    private int offset;

    SortedEntries() {}

    /// Moves to the next entry, or at first to the first, and says whether there was one.
    public abstract boolean next();

    public final Bytes key() {
        return key(array, offset);
    }

    public final Bytes payload() {
        return new Bytes(array, key().end(), LittleEndian.getInt(array, offset + Integer.BYTES));
    }

    /// The whole entry, header included.
    final Bytes entry() {
        return new Bytes(array, offset, size(array, offset));
    }

    final void show(byte[] entryArray, int entryOffset) {
        array = entryArray;
        offset = entryOffset;
    }

    static Bytes key(byte[] array, int offset) {
        return new Bytes(array, offset + HEADER_BYTES, LittleEndian.getInt(array, offset));
    }

    static int size(byte[] array, int offset) {
        return HEADER_BYTES + LittleEndian.getInt(array, offset) + LittleEndian.getInt(array, offset + Integer.BYTES);
    }

    static void write(Bytes key, Bytes payload, byte[] array, int offset) {
        LittleEndian.setInt(array, offset, key.length());
        LittleEndian.setInt(array, offset + Integer.BYTES, payload.length());
        int keyOffset = offset + HEADER_BYTES;
        System.arraycopy(key.array(), key.offset(), array, keyOffset, key.length());
        System.arraycopy(payload.array(), payload.offset(), array, keyOffset + key.length(), payload.length());
    }

    /// The eight bytes of a key from `depth` on as an unsigned number, reading zeros past the key's end.
    static long word(Bytes key, int depth) {
        int at = key.offset() + depth;
        int present = key.length() - depth;
        if (present > 0 && at + Long.BYTES <= key.array().length) {
            long word = Long.reverseBytes(LittleEndian.getLong(key.array(), at));
            return present >= Long.BYTES ? word : word & ~(-1L >>> (Byte.SIZE * present));
        }
        long word = 0;
        for (int i = 0; i < present; i++) {
            word |= Byte.toUnsignedLong(key.array()[at + i]) << (Long.SIZE - Byte.SIZE * (i + 1));
        }
        return word;
    }
}
