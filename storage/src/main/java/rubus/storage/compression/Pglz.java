package rubus.storage.compression;

import java.util.Arrays;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LittleEndian;

/// PostgreSQL's own LZ format: groups of a control byte and up to eight items. A clear control bit, lowest first,
/// stands for a literal byte, and a set one for a copy of earlier output.
///
/// | byte of a copy | content                                                           |
/// |----------------|-------------------------------------------------------------------|
/// | 0              | bits 8 to 11 of the distance, above the length less 3             |
/// | 1              | bits 0 to 7 of the distance                                       |
/// | 2              | only if the low half of byte 0 is 15: the length less 18          |
///
/// The search for matches follows PostgreSQL's rules, since the sizes that it gives show in `pg_column_size`.
final class Pglz {
    private static final int SHORTEST_COPY = 3;
    private static final int SHORTEST_LONG_COPY = 18;
    private static final int LONGEST_COPY = SHORTEST_LONG_COPY + 255;
    private static final int WINDOW = 4096;

    private static final int SHORTEST_INPUT = 32;
    private static final int LONGEST_OUTPUT_PERCENT = 75;
    private static final int FIRST_MATCH_WITHIN = 1024;

    /// A match this long ends the search. Each further candidate lowers the bar by a tenth.
    private static final int GOOD_MATCH = 128;

    private static final int FEWEST_BUCKETS = 512;
    private static final int MOST_BUCKETS = 8192;
    private static final int NONE = -1;

    private final byte[] input;
    private final int end;

    /// For each hash of four bytes, the latest position that has it.
    private final int[] latest;

    /// For each position in the window, the one before it with the same hash.
    private final int[] earlier = new int[WINDOW];

    private int matchDistance;

    private Pglz(Bytes source) {
        input = source.array();
        end = source.end();
        latest = new int[Math.clamp(8L * Integer.highestOneBit(source.length()), FEWEST_BUCKETS, MOST_BUCKETS)];
        Arrays.fill(latest, NONE);
    }

    /// Appends the compressed input, or returns false, having appended any amount, if it does not compress well.
    static boolean compress(Bytes input, BytesBuilder out) {
        return input.length() >= SHORTEST_INPUT && new Pglz(input).compressFrom(input.offset(), out);
    }

    /// Fills `raw`, or returns false if the input does not stand for exactly that many bytes.
    static boolean decompress(Bytes compressed, byte[] raw) {
        byte[] input = compressed.array();
        int at = compressed.offset();
        int end = compressed.end();
        int written = 0;
        // The marker bit above the control bits reaches the bottom when all eight are used.
        for (int control = 1; at < end && written < raw.length; control >>>= 1) {
            if (control == 1) {
                control = Byte.toUnsignedInt(input[at++]) | 1 << Byte.SIZE;
            }
            if (end - at > Long.BYTES && raw.length - written > Long.BYTES) {
                int literals = Integer.numberOfTrailingZeros(control);
                LittleEndian.setLong(raw, written, LittleEndian.getLong(input, at));
                at += literals;
                written += literals;
                control >>>= literals;
                if (control == 1) {
                    control = 2;
                    continue;
                }
            }
            boolean isCopy = (control & 1) != 0;
            if (end - at < (isCopy ? 2 : 1)) {
                return false;
            }
            if (!isCopy) {
                raw[written++] = input[at++];
                continue;
            }
            int length = (input[at] & 0x0F) + SHORTEST_COPY;
            int distance = (input[at] & 0xF0) << 4 | Byte.toUnsignedInt(input[at + 1]);
            at += 2;
            if (length == SHORTEST_LONG_COPY) {
                if (at == end) {
                    return false;
                }
                length += Byte.toUnsignedInt(input[at++]);
            }
            if (distance == 0 || distance > written || length > raw.length - written) {
                return false;
            }
            if (length <= 2 * Long.BYTES && distance >= Long.BYTES && raw.length - written >= 2 * Long.BYTES) {
                // What is copied beyond the end is overwritten by the next items.
                LittleEndian.setLong(raw, written, LittleEndian.getLong(raw, written - distance));
                LittleEndian.setLong(
                        raw, written + Long.BYTES, LittleEndian.getLong(raw, written - distance + Long.BYTES));
                written += length;
                continue;
            }
            // A copy may overlap its own output, so it goes in pieces that do not.
            for (int from = written - distance, stop = written + length; written < stop; ) {
                int piece = Math.min(written - from, stop - written);
                System.arraycopy(raw, from, raw, written, piece);
                written += piece;
            }
        }
        return at == end && written == raw.length;
    }

    private boolean compressFrom(int first, BytesBuilder out) {
        int start = out.length();
        long limit = (long) (end - first) * LONGEST_OUTPUT_PERCENT / 100;
        boolean matched = false;
        int control = 0;
        for (int at = first, item = 0; at < end; item++) {
            if (out.length() - start >= (matched ? limit : Math.min(limit, FIRST_MATCH_WITHIN))) {
                return false;
            }
            if (item % Byte.SIZE == 0) {
                control = out.length();
                out.appendByte(0);
            }
            int length = longestMatch(at);
            if (length >= SHORTEST_COPY) {
                out.array()[control] |= (byte) (1 << item % Byte.SIZE);
                appendCopy(length, out);
                matched = true;
            } else {
                out.appendByte(input[at]);
                length = 1;
            }
            for (int stop = at + length; at < stop; at++) {
                int bucket = bucket(at);
                earlier[at & (WINDOW - 1)] = latest[bucket];
                latest[bucket] = at;
            }
        }
        return out.length() - start < limit;
    }

    private void appendCopy(int length, BytesBuilder out) {
        out.appendByte((matchDistance >>> 4 & 0xF0) | (Math.min(length, SHORTEST_LONG_COPY) - SHORTEST_COPY));
        out.appendByte(matchDistance);
        if (length >= SHORTEST_LONG_COPY) {
            out.appendByte(length - SHORTEST_LONG_COPY);
        }
    }

    /// Returns the length of the best match found for the bytes at `at`, and sets [#matchDistance].
    private int longestMatch(int at) {
        int room = Math.min(LONGEST_COPY, end - at);
        int best = 0;
        int good = GOOD_MATCH;
        for (int from = latest[bucket(at)];
                from != NONE && at - from < WINDOW - 1;
                from = earlier[from & (WINDOW - 1)]) {
            int length = commonLength(from, at, room);
            if (length > best) {
                best = length;
                matchDistance = at - from;
            }
            if (best >= good) {
                break;
            }
            good -= good / 10;
        }
        return best;
    }

    /// Most matches end within a word, which is quicker to compare than to set up a longer comparison.
    private int commonLength(int from, int at, int room) {
        long difference = room < Long.BYTES ? 0 : LittleEndian.getLong(input, from) ^ LittleEndian.getLong(input, at);
        if (difference != 0) {
            return Long.numberOfTrailingZeros(difference) / Byte.SIZE;
        }
        int mismatch = Arrays.mismatch(input, from, from + room, input, at, at + room);
        return mismatch < 0 ? room : mismatch;
    }

    private int bucket(int at) {
        int hash = end - at < 4 ? input[at] : input[at] << 6 ^ input[at + 1] << 4 ^ input[at + 2] << 2 ^ input[at + 3];
        return hash & (latest.length - 1);
    }
}
