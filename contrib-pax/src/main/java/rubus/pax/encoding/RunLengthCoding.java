package rubus.pax.encoding;

import java.util.Arrays;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Version 2 of ORC's run-length encoding of signed integers: a series of runs, each in one of these forms.
///
/// | form         | header bits                   | then                                                         |
/// |--------------|-------------------------------|--------------------------------------------------------------|
/// | short repeat | 00, bytes − 1: 3, count − 3: 3 | the value                                                    |
/// | direct       | 01, width: 5, count − 1: 9    | the values                                                   |
/// | delta        | 11, width: 5, count − 1: 9    | varints: the first value and difference; other differences   |
///
/// Bits are packed from the highest, and signed numbers are zigzag-coded. A delta run of width 0 repeats its first
/// difference; in any other, the differences have the sign of the first. ORC's fourth form, patched base, is optional
/// for a writer and is not used.
final class RunLengthCoding {
    private static final int SHORT_REPEAT = 0;
    private static final int DIRECT = 1;
    private static final int DELTA = 3;
    private static final int FORM_SHIFT = 6;

    private static final int SHORTEST_REPEAT = 3;
    private static final int LONGEST_SHORT_REPEAT = 10;
    private static final int LONGEST_RUN = 512;

    /// A shorter progression is not worth the header that it takes to interrupt other values.
    private static final int SHORTEST_PROGRESSION = 8;

    /// The width that each 5-bit code stands for.
    private static final int[] WIDTHS = {
        1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26, 28, 30, 32, 40, 48,
        56, 64
    };

    private RunLengthCoding() {}

    static void encode(long[] values, BytesBuilder out) {
        BitWriter bits = new BitWriter(out);
        int literals = 0;
        for (int at = 0; at < values.length; ) {
            int length = progressionAt(values, at);
            boolean repeats = length >= SHORTEST_REPEAT && values[at] == values[at + 1];
            if (repeats || length >= SHORTEST_PROGRESSION) {
                writeLiterals(values, literals, at, bits);
                if (repeats && length <= LONGEST_SHORT_REPEAT) {
                    writeShortRepeat(zigzag(values[at]), length, bits);
                } else {
                    writeDeltaHeader(values, at, length, 0, bits);
                }
                at += length;
                literals = at;
            } else if (++at - literals == LONGEST_RUN) {
                writeLiterals(values, literals, at, bits);
                literals = at;
            }
        }
        writeLiterals(values, literals, values.length, bits);
    }

    static long[] decode(Bytes encoded, int count) {
        long[] values = new long[count];
        BitReader bits = new BitReader(encoded);
        for (int at = 0; at < count; bits.skipToByte()) {
            int form = (int) bits.read(2);
            if (form == SHORT_REPEAT) {
                int width = ((int) bits.read(3) + 1) * Byte.SIZE;
                int end = at + (int) bits.read(3) + SHORTEST_REPEAT;
                Arrays.fill(values, at, end, unzigzag(bits.read(width)));
                at = end;
                continue;
            }
            int code = (int) bits.read(5);
            int end = at + (int) bits.read(9) + 1;
            if (form == DIRECT) {
                for (int i = at; i < end; i++) {
                    values[i] = unzigzag(bits.read(WIDTHS[code]));
                }
            } else {
                readDeltas(bits, code, values, at, end);
            }
            at = end;
        }
        return values;
    }

    private static void readDeltas(BitReader bits, int code, long[] values, int from, int to) {
        values[from] = unzigzag(bits.readVarint());
        long first = unzigzag(bits.readVarint());
        for (int i = from + 1; i < to; i++) {
            long difference = code == 0 || i == from + 1 ? first : Long.signum(first) * bits.read(WIDTHS[code]);
            values[i] = values[i - 1] + difference;
        }
    }

    /// How many values from `from` on are evenly spaced.
    private static int progressionAt(long[] values, int from) {
        int limit = Math.min(values.length, from + LONGEST_RUN);
        int end = Math.min(limit, from + 2);
        while (end < limit && values[end] - values[end - 1] == values[from + 1] - values[from]) {
            end++;
        }
        return end - from;
    }

    private static void writeShortRepeat(long value, int count, BitWriter bits) {
        int bytes = Math.max(1, Math.ceilDiv(Words.bitLength(value), Byte.SIZE));
        bits.write(SHORT_REPEAT << FORM_SHIFT | (bytes - 1) << 3 | (count - SHORTEST_REPEAT), Byte.SIZE);
        bits.write(value, bytes * Byte.SIZE);
    }

    /// Writes values that form no run: as differences if they only rise or only fall, and otherwise directly.
    private static void writeLiterals(long[] values, int from, int to, BitWriter bits) {
        if (from == to) {
            return;
        }
        int sign = to - from < SHORTEST_PROGRESSION ? 0 : Long.signum(values[from + 1] - values[from]);
        long valueBits = zigzag(values[from]);
        long differenceBits = 0;
        for (int i = from + 1; i < to; i++) {
            valueBits |= zigzag(values[i]);
            differenceBits |= sign * (values[i] - values[i - 1]);
        }
        if (sign != 0 && differenceBits >= 0) {
            int code = Math.max(1, widthCode(differenceBits));
            writeDeltaHeader(values, from, to - from, code, bits);
            for (int i = from + 2; i < to; i++) {
                bits.write(sign * (values[i] - values[i - 1]), WIDTHS[code]);
            }
        } else {
            int code = widthCode(valueBits);
            writeHeader(DIRECT, code, to - from, bits);
            for (int i = from; i < to; i++) {
                bits.write(zigzag(values[i]), WIDTHS[code]);
            }
        }
        bits.padToByte();
    }

    private static void writeDeltaHeader(long[] values, int from, int count, int code, BitWriter bits) {
        writeHeader(DELTA, code, count, bits);
        bits.writeVarint(zigzag(values[from]));
        bits.writeVarint(zigzag(values[from + 1] - values[from]));
    }

    private static void writeHeader(int form, int code, int count, BitWriter bits) {
        bits.write(form, 2);
        bits.write(code, 5);
        bits.write(count - 1, 9);
    }

    /// The code of the least width that holds `value`.
    private static int widthCode(long value) {
        int found = Arrays.binarySearch(WIDTHS, Words.bitLength(value));
        return found >= 0 ? found : -found - 1;
    }

    private static long zigzag(long value) {
        return (value << 1) ^ (value >> (Long.SIZE - 1));
    }

    private static long unzigzag(long value) {
        return (value >>> 1) ^ -(value & 1);
    }
}
