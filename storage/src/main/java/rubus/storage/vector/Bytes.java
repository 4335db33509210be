package rubus.storage.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A read-only view of a range of bytes, compared by content as unsigned bytes.
public record Bytes(byte[] array, int offset, int length) implements Comparable<Bytes> {
    /// The longest value, as in PostgreSQL: 1 GB less a byte and the length header.
    public static final int MAX_LENGTH = (1 << 30) - 5;

    public static final Bytes EMPTY = of(new byte[0]);

    private static final long MIXER = 0x9E37_79B9_7F4A_7C15L;

    public static Bytes of(byte[] array) {
        return new Bytes(array, 0, array.length);
    }

    public static Bytes of(String text) {
        return of(text.getBytes(UTF_8));
    }

    public byte at(int index) {
        return array[offset + index];
    }

    public int end() {
        return offset + length;
    }

    /// The bytes from `from` up to, but not including, `to`.
    public Bytes slice(int from, int to) {
        return new Bytes(array, offset + from, to - from);
    }

    public byte[] toArray() {
        return Arrays.copyOfRange(array, offset, end());
    }

    @Override
    public int compareTo(Bytes other) {
        long head = head();
        long otherHead = other.head();
        return head != otherHead
                ? Long.compareUnsigned(Long.reverseBytes(head), Long.reverseBytes(otherHead))
                : Arrays.compareUnsigned(array, offset, end(), other.array, other.offset, other.end());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Bytes that) || length != that.length || head() != that.head()) {
            return false;
        }
        return length <= 2 * Long.BYTES
                ? length <= Long.BYTES || tail() == that.tail()
                : Arrays.equals(array, offset, end(), that.array, that.offset, that.end());
    }

    @Override
    public int hashCode() {
        int hash = length;
        for (int i = offset; i < end(); i++) {
            hash = 31 * hash + array[i];
        }
        return hash;
    }

    /// A hash for tables in memory, each of whose bits depends on all of the bytes. Seeds give unrelated ones.
    public int hash(int seed) {
        long hash = (length + seed * MIXER) * MIXER;
        for (int at = offset; at + Long.BYTES < end(); at += Long.BYTES) {
            hash = mix(hash ^ word(at));
        }
        return (int) mix(mix(hash ^ (length <= Long.BYTES ? head() : tail())));
    }

    /// Both halves of a 128-bit product, so that each bit of the result depends on all of the value.
    public static long mix(long value) {
        return Math.unsignedMultiplyHigh(value, MIXER) ^ value * MIXER;
    }

    /// The first eight bytes, lowest first and padded with zeros.
    private long head() {
        if (offset <= array.length - Long.BYTES) {
            int halfBits = Math.min(length, Long.BYTES) * Byte.SIZE / 2;
            // In two steps, since a shift by 64 does nothing.
            return word(offset) & ~(-1L << halfBits << halfBits);
        }
        long bits = 0;
        for (int at = end() - 1; at >= offset; at--) {
            bits = bits << Byte.SIZE | Byte.toUnsignedLong(array[at]);
        }
        return bits;
    }

    private long tail() {
        return word(end() - Long.BYTES);
    }

    private long word(int at) {
        return LittleEndian.getLong(array, at);
    }

    /// The bytes read as UTF-8.
    @Override
    public String toString() {
        return new String(array, offset, length, UTF_8);
    }
}
