package rubus.catalog.type.string;

import static rubus.storage.error.SqlState.PROGRAM_LIMIT_EXCEEDED;

import java.util.function.IntPredicate;
import rubus.catalog.type.Encoded;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LittleEndian;

/// A string of bits, stored as their number in four bytes and then the bits from the top of each byte down. The bits
/// that fill up the last byte are zero.
public record BitString(Bytes bytes) implements Encoded {
    public static final int MAX_LENGTH = Integer.MAX_VALUE - Byte.SIZE + 1;

    public static BitString from(Bytes stored) {
        return new BitString(stored);
    }

    /// The string whose bits, counted from 0, are set where the test holds.
    public static BitString of(long length, IntPredicate isSet) {
        if (length > MAX_LENGTH) {
            throw new SqlException(
                    PROGRAM_LIMIT_EXCEEDED, "bit string length exceeds the maximum allowed (" + MAX_LENGTH + ")");
        }
        byte[] array = new byte[Integer.BYTES + (int) Math.ceilDiv(length, Byte.SIZE)];
        LittleEndian.setInt(array, 0, (int) length);
        for (int i = 0; i < length; i++) {
            array[Integer.BYTES + i / Byte.SIZE] |= (byte) (isSet.test(i) ? 0x80 >> (i % Byte.SIZE) : 0);
        }
        return new BitString(Bytes.of(array));
    }

    public int length() {
        return LittleEndian.getInt(bytes.array(), bytes.offset());
    }

    /// Whether there is a bit at the index, and it is set.
    public boolean isSet(long index) {
        return index >= 0 && index < length() && isSet(packed(), (int) index);
    }

    static boolean isSet(Bytes packed, int index) {
        return (packed.at(index / Byte.SIZE) & (0x80 >> (index % Byte.SIZE))) != 0;
    }

    public Bytes packed() {
        return bytes.slice(Integer.BYTES, bytes.length());
    }
}
