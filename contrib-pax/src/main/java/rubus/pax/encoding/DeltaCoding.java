package rubus.pax.encoding;

import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LittleEndian;

/// Differences between neighbours, packed as narrowly as each 32 of them allow. Arithmetic wraps around.
///
/// | size   | field                                                                       |
/// |--------|-----------------------------------------------------------------------------|
/// | 4      | 128, the differences in a block                                             |
/// | 4      | 32, the differences in a part of a block                                    |
/// | 4      | the number of values                                                        |
/// | a word | the first value                                                             |
/// | a word | for each block: its least difference                                        |
/// | 4      | the width in bits of each part, or 0 if it is unused                        |
/// |        | each difference less the least, from the lowest bit; then padding to a byte |
///
/// A word has 8 bytes if the values do, and otherwise 4.
public final class DeltaCoding {
    private static final int BLOCK = 128;
    private static final int PART = 32;
    private static final int PARTS = BLOCK / PART;
    private static final int HEADER_BYTES = 3 * Integer.BYTES;

    private DeltaCoding() {}

    public static void encode(Bytes raw, int width, BytesBuilder out) {
        int word = Math.max(width, Integer.BYTES);
        long[] values = Words.unpack(raw, width);
        Words.append(BLOCK, Integer.BYTES, out);
        Words.append(PART, Integer.BYTES, out);
        Words.append(values.length, Integer.BYTES, out);
        Words.append(values.length == 0 ? 0 : values[0], word, out);
        for (int i = values.length - 1; i > 0; i--) {
            long difference = values[i] - values[i - 1];
            values[i] = word == Long.BYTES ? difference : (int) difference;
        }
        for (int from = 1; from < values.length; from += BLOCK) {
            encodeBlock(values, from, Math.min(from + BLOCK, values.length), word, out);
        }
    }

    /// Fills `raw`, which has the length that was encoded.
    public static void decode(Bytes encoded, int width, byte[] raw) {
        int word = Math.max(width, Integer.BYTES);
        byte[] bytes = encoded.array();
        int count = raw.length / width;
        long value = Words.get(bytes, encoded.offset() + HEADER_BYTES, word);
        if (count > 0) {
            Words.set(raw, 0, width, value);
        }
        int at = encoded.offset() + HEADER_BYTES + word;
        for (int index = 1; index < count; ) {
            long least = Words.get(bytes, at, word);
            long bit = (long) (at + word + PARTS) * Byte.SIZE;
            for (int part = 0; part < PARTS; part++) {
                int bits = bytes[at + word + part];
                for (int end = Math.min(index + PART, count); index < end; index++, bit += bits) {
                    value += least + getBits(bytes, bit, bits);
                    Words.set(raw, index * width, width, value);
                }
            }
            at = (int) Math.ceilDiv(bit, Byte.SIZE);
        }
    }

    private static void encodeBlock(long[] differences, int from, int to, int word, BytesBuilder out) {
        long least = Long.MAX_VALUE;
        for (int i = from; i < to; i++) {
            least = Math.min(least, differences[i]);
        }
        Words.append(least, word, out);
        int widths = out.extend(PARTS);
        long pending = 0;
        int pendingBits = 0;
        for (int part = 0; part < PARTS; part++) {
            int first = from + part * PART;
            int end = Math.min(first + PART, to);
            long allBits = 0;
            for (int i = first; i < end; i++) {
                allBits |= differences[i] - least;
            }
            int bits = Words.bitLength(allBits);
            out.array()[widths + part] = (byte) bits;
            for (int i = first; i < end; i++) {
                long excess = differences[i] - least;
                pending |= excess << pendingBits;
                pendingBits += bits;
                if (pendingBits >= Long.SIZE) {
                    Words.append(pending, Long.BYTES, out);
                    pendingBits -= Long.SIZE;
                    pending = pendingBits == 0 ? 0 : excess >>> (bits - pendingBits);
                }
            }
        }
        for (; pendingBits > 0; pendingBits -= Byte.SIZE, pending >>>= Byte.SIZE) {
            out.appendByte((int) pending);
        }
    }

    private static long getBits(byte[] bytes, long bit, int count) {
        int at = (int) (bit >>> 3);
        int skipped = (int) bit & 7;
        if (skipped + count < Long.SIZE && at <= bytes.length - Long.BYTES) {
            return (LittleEndian.getLong(bytes, at) >>> skipped) & ((1L << count) - 1);
        }
        long value = 0;
        for (int i = 0; i < count; i++) {
            value |= (long) ((bytes[at + ((skipped + i) >>> 3)] >>> ((skipped + i) & 7)) & 1) << i;
        }
        return value;
    }
}
