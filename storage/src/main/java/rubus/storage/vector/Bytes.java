package rubus.storage.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A read-only view of a range of bytes, compared by content as unsigned bytes.
public record Bytes(byte[] array, int offset, int length) implements Comparable<Bytes> {
    /// The longest value, as in PostgreSQL: 1 GB less a byte and the length header.
    public static final int MAX_LENGTH = (1 << 30) - 5;

    public static final Bytes EMPTY = of(new byte[0]);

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
        return Arrays.compareUnsigned(array, offset, end(), other.array, other.offset, other.end());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes that && Arrays.equals(array, offset, end(), that.array, that.offset, that.end());
    }

    @Override
    public int hashCode() {
        int hash = length;
        for (int i = offset; i < end(); i++) {
            hash = 31 * hash + array[i];
        }
        return hash;
    }

    /// The bytes read as UTF-8.
    @Override
    public String toString() {
        return new String(array, offset, length, UTF_8);
    }
}
