package rubus.executor.function.string;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LittleEndian;

/// Finds the occurrences of one byte string in others, in time proportional to their length.
public final class ByteSearch {
    /// Up to this length, comparing afresh at each position is faster than following borders, and still bounded.
    private static final int LONGEST_SHORT_NEEDLE = 32;

    private static final long LOW_BITS = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private final Bytes needle;
    /// For each prefix of a long needle, the length of the longest shorter prefix that also ends it (Knuth, Morris
    /// and Pratt).
    private final int @Nullable [] borders;

    private ByteSearch(Bytes needle) {
        this.needle = needle;
        this.borders = needle.length() > LONGEST_SHORT_NEEDLE ? borders(needle) : null;
    }

    public static ByteSearch from(Bytes needle) {
        return new ByteSearch(needle);
    }

    public int length() {
        return needle.length();
    }

    /// The index of the first occurrence that starts at or after `from`, or -1.
    public int find(Bytes haystack, int from) {
        if (needle.length() == 0) {
            return from;
        }
        return borders == null ? scan(haystack, from) : followBorders(haystack, from, borders);
    }

    /// Looks at eight places at a time for the needle's first and last bytes, and compares the rest where both are.
    private int scan(Bytes haystack, int from) {
        byte[] array = haystack.array();
        int span = needle.length() - 1;
        long firsts = Byte.toUnsignedLong(needle.at(0)) * LOW_BITS;
        long lasts = Byte.toUnsignedLong(needle.at(span)) * LOW_BITS;
        int end = haystack.end() - span;
        int at = haystack.offset() + from;
        for (; at < end && at + span <= array.length - Long.BYTES; at += Long.BYTES) {
            long differences =
                    (LittleEndian.getLong(array, at) ^ firsts) | (LittleEndian.getLong(array, at + span) ^ lasts);
            for (long hits = (differences - LOW_BITS) & ~differences & HIGH_BITS; hits != 0; hits &= hits - 1) {
                int place = at + Long.numberOfTrailingZeros(hits) / Byte.SIZE;
                if (place < end && standsAt(array, place)) {
                    return place - haystack.offset();
                }
            }
        }
        for (; at < end; at++) {
            if (standsAt(array, at)) {
                return at - haystack.offset();
            }
        }
        return -1;
    }

    private boolean standsAt(byte[] array, int at) {
        return Arrays.equals(array, at, at + needle.length(), needle.array(), needle.offset(), needle.end());
    }

    private int followBorders(Bytes haystack, int from, int[] table) {
        int matched = 0;
        for (int at = from; at < haystack.length(); at++) {
            matched = advance(needle, table, matched, haystack.at(at));
            if (matched == needle.length()) {
                return at + 1 - matched;
            }
        }
        return -1;
    }

    private static int[] borders(Bytes needle) {
        int[] table = new int[needle.length()];
        for (int at = 1; at < table.length; at++) {
            table[at] = advance(needle, table, table[at - 1], needle.at(at));
        }
        return table;
    }

    private static int advance(Bytes needle, int[] table, int matched, byte next) {
        int length = matched;
        while (length > 0 && needle.at(length) != next) {
            length = table[length - 1];
        }
        return needle.at(length) == next ? length + 1 : 0;
    }
}
