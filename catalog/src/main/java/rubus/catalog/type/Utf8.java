package rubus.catalog.type;

import static rubus.storage.error.SqlState.CHARACTER_NOT_IN_REPERTOIRE;

import java.util.HexFormat;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LittleEndian;

/// Counts and checks the characters of UTF-8 text without decoding it.
public final class Utf8 {
    private Utf8() {}

    public static boolean isContinuation(byte value) {
        return (value & 0xC0) == 0x80;
    }

    /// The number of characters.
    public static int length(Bytes text) {
        byte[] array = text.array();
        int count = text.length();
        int at = text.offset();
        for (; at < text.end() && at <= array.length - Long.BYTES; at += Long.BYTES) {
            long word = LittleEndian.getLong(array, at) << (Byte.SIZE * Math.max(at + Long.BYTES - text.end(), 0));
            count -= Long.bitCount(word & ~(word << 1) & 0x8080_8080_8080_8080L);
        }
        for (; at < text.end(); at++) {
            count -= isContinuation(array[at]) ? 1 : 0;
        }
        return count;
    }

    /// The first `characters` characters, or all if there are fewer.
    public static Bytes prefix(Bytes text, int characters) {
        int seen = 0;
        for (int i = 0; i < text.length(); i++) {
            if (!isContinuation(text.at(i)) && seen++ == characters) {
                return text.slice(0, i);
            }
        }
        return text;
    }

    /// As many whole characters as fit in `bytes` bytes.
    public static Bytes clip(Bytes text, int bytes) {
        if (text.length() <= bytes) {
            return text;
        }
        int end = bytes;
        while (end > 0 && isContinuation(text.at(end))) {
            end--;
        }
        return text.slice(0, end);
    }

    /// Fails unless the bytes are well-formed and free of zeros.
    public static void validate(Bytes text) {
        int at = 0;
        while (at < text.length()) {
            at += text.at(at) > 0 ? 1 : validateSequence(text, at);
        }
    }

    private static int validateSequence(Bytes text, int at) {
        int lead = Byte.toUnsignedInt(text.at(at));
        int width = lead < 0xC0 || lead >= 0xF8 ? 1 : Integer.numberOfLeadingZeros(~lead << 24);
        int end = Math.min(at + width, text.length());
        boolean valid = width > 1 && end == at + width;
        int codePoint = lead & (0x7F >> width);
        for (int i = at + 1; i < end; i++) {
            valid &= isContinuation(text.at(i));
            codePoint = codePoint << 6 | (text.at(i) & 0x3F);
        }
        int least = width == 2 ? 0x80 : width == 3 ? 0x800 : 0x10000;
        boolean surrogate = codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
        if (valid && codePoint >= least && codePoint <= Character.MAX_CODE_POINT && !surrogate) {
            return width;
        }
        String bytes = HexFormat.ofDelimiter(" ")
                .withPrefix("0x")
                .formatHex(text.slice(at, end).toArray());
        throw new SqlException(CHARACTER_NOT_IN_REPERTOIRE, "invalid byte sequence for encoding \"UTF8\": " + bytes);
    }
}
