package rubus.storage.value;

import static java.lang.Integer.rotateLeft;

import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LittleEndian;

/// PostgreSQL's hash functions. They decide which segment holds a row, so their results are part of the format.
///
/// All rest on Bob Jenkins's lookup3, with PostgreSQL's seed and its placement of the last bytes.
public final class PostgresHash {
    private static final int SEED = 0x9E3779B9 + 3923095;
    private static final int BLOCK_BYTES = 3 * Integer.BYTES;

    private PostgresHash() {}

    /// For every type of up to four bytes: `bool`, `int2`, `int4`, `oid`, `date`.
    public static int ofInt(int value) {
        int seed = SEED + Integer.BYTES;
        return scramble(seed + value, seed, seed);
    }

    /// For `int8`, times and timestamps. A value that fits in an int hashes as that int does.
    public static int ofLong(long value) {
        int high = (int) (value >>> Integer.SIZE);
        return ofInt((int) value ^ (value < 0 ? ~high : high));
    }

    /// For both floats. The two zeros hash alike, and so do all NaNs.
    public static int ofDouble(double value) {
        if (value == 0) {
            return 0;
        }
        long bits = Double.doubleToLongBits(value);
        int seed = SEED + Long.BYTES;
        return scramble(seed + (int) bits, seed + (int) (bits >>> Integer.SIZE), seed);
    }

    /// For `numeric`. The sign and the display scale play no part.
    public static int ofDecimal(DecimalVector values, int row) {
        if (!values.get(row).isFinite()) {
            return 0;
        }
        BytesBuilder stored = new BytesBuilder();
        StoredNumerics.write(values, row, stored);
        Bytes digits = stored.view().slice(StoredNumerics.firstDigit(stored.array(), 0), stored.length());
        return digits.length() == 0 ? -1 : ofBytes(digits) ^ StoredNumerics.weight(stored.array(), 0);
    }

    public static int ofBytes(Bytes value) {
        byte[] bytes = value.array();
        int a = SEED + value.length();
        int b = a;
        int c = a;
        int at = value.offset();
        for (; value.end() - at >= BLOCK_BYTES; at += BLOCK_BYTES) {
            a += LittleEndian.getInt(bytes, at);
            b += LittleEndian.getInt(bytes, at + Integer.BYTES);
            c += LittleEndian.getInt(bytes, at + 2 * Integer.BYTES);
            a = (a - c) ^ rotateLeft(c, 4);
            c += b;
            b = (b - a) ^ rotateLeft(a, 6);
            a += c;
            c = (c - b) ^ rotateLeft(b, 8);
            b += a;
            a = (a - c) ^ rotateLeft(c, 16);
            c += b;
            b = (b - a) ^ rotateLeft(a, 19);
            a += c;
            c = (c - b) ^ rotateLeft(b, 4);
            b += a;
        }
        return scramble(
                a + partialWord(bytes, at, value.end()),
                b + partialWord(bytes, at + Integer.BYTES, value.end()),
                c + (partialWord(bytes, at + 2 * Integer.BYTES, value.end()) << Byte.SIZE));
    }

    /// The little-endian word at `at`, reading zeros from `end` on.
    private static int partialWord(byte[] bytes, int at, int end) {
        int word = 0;
        for (int i = Math.min(end, at + Integer.BYTES) - 1; i >= at; i--) {
            word = word << Byte.SIZE | Byte.toUnsignedInt(bytes[i]);
        }
        return word;
    }

    private static int scramble(int a, int b, int c) {
        c = (c ^ b) - rotateLeft(b, 14);
        a = (a ^ c) - rotateLeft(c, 11);
        b = (b ^ a) - rotateLeft(a, 25);
        c = (c ^ b) - rotateLeft(b, 16);
        a = (a ^ c) - rotateLeft(c, 4);
        b = (b ^ a) - rotateLeft(a, 14);
        return (c ^ b) - rotateLeft(b, 24);
    }
}
