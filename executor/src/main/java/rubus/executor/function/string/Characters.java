package rubus.executor.function.string;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.PROGRAM_LIMIT_EXCEEDED;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.Utf8;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LittleEndian;

/// Functions that treat text a character at a time. Case is mapped as in the locale `C.UTF-8`: one character to one.
public final class Characters {
    private static final int DELETED = -1;

    private static final int LETTERS = 26;
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;
    private static final int TWO_BYTE_END = 0x800;
    private static final char[] LOWER_CASE = twoByteImages(Character::toLowerCase);
    private static final char[] UPPER_CASE = twoByteImages(Character::toUpperCase);
    /// These begin the characters from U+3000 to U+9FFF: Chinese and Japanese.
    private static final int FIRST_CASELESS_LEAD = 0xE3;

    private static final int LAST_CASELESS_LEAD = 0xE9;

    private Characters() {}

    @ScalarFunction(name = "lower", arguments = "text", returns = "text")
    public static Bytes lower(Bytes text) {
        return mapCase(text, 'A', LOWER_CASE, Character::toLowerCase);
    }

    @ScalarFunction(name = "upper", arguments = "text", returns = "text")
    static Bytes upper(Bytes text) {
        return mapCase(text, 'a', UPPER_CASE, Character::toUpperCase);
    }

    @ScalarFunction(name = "initcap", arguments = "text", returns = "text")
    static String capitalizeWords(String text) {
        StringBuilder result = new StringBuilder(text.length());
        boolean inWord = false;
        for (int character : text.codePoints().toArray()) {
            result.appendCodePoint(inWord ? Character.toLowerCase(character) : Character.toUpperCase(character));
            inWord = Character.isLetterOrDigit(character);
        }
        return result.toString();
    }

    @ScalarFunction(name = "reverse", arguments = "text", returns = "text")
    static void reverse(BytesBuilder out, Bytes text) {
        for (int end = text.length(); end > 0; end = start(text, end)) {
            out.append(text.slice(start(text, end), end));
        }
    }

    @ScalarFunction(
            name = "translate",
            arguments = {"text", "text", "text"},
            returns = "text")
    static Bytes translate(String text, String from, String to) {
        int[] sources = from.codePoints().toArray();
        int[] targets = to.codePoints().toArray();
        Map<Integer, Integer> mapping = new HashMap<>();
        for (int i = 0; i < sources.length; i++) {
            mapping.putIfAbsent(sources[i], i < targets.length ? targets[i] : DELETED);
        }
        return map(text, character -> mapping.getOrDefault(character, character));
    }

    @ScalarFunction(name = "ascii", arguments = "text", returns = "int4")
    static int firstCodePoint(Bytes text) {
        if (text.length() == 0) {
            return 0;
        }
        return text.at(0) >= 0 ? text.at(0) : Utf8.prefix(text, 1).toString().codePointAt(0);
    }

    @ScalarFunction(name = "chr", arguments = "int4", returns = "text")
    static String ofCodePoint(int code) {
        if (code < 0) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "character number must be positive");
        }
        if (code == 0) {
            throw new SqlException(PROGRAM_LIMIT_EXCEEDED, "null character not permitted");
        }
        if (code > Character.MAX_CODE_POINT) {
            throw new SqlException(PROGRAM_LIMIT_EXCEEDED, "requested character too large for encoding: " + code);
        }
        if (Character.getType(code) == Character.SURROGATE) {
            throw new SqlException(PROGRAM_LIMIT_EXCEEDED, "requested character not valid for encoding: " + code);
        }
        return Character.toString(code);
    }

    /// Where the character that starts at `start` ends.
    public static int end(Bytes text, int start) {
        int end = start + 1;
        while (end < text.length() && Utf8.isContinuation(text.at(end))) {
            end++;
        }
        return end;
    }

    /// Where the character that ends at `end` starts.
    public static int start(Bytes text, int end) {
        int start = end - 1;
        while (start > 0 && Utf8.isContinuation(text.at(start))) {
            start--;
        }
        return start;
    }

    private static Bytes mapCase(Bytes text, char fromA, char[] twoByteImages, IntUnaryOperator mapping) {
        byte[] result = Arrays.copyOfRange(text.array(), text.offset(), text.end() + Long.BYTES);
        Arrays.fill(result, text.length(), result.length, (byte) 0);
        int firstBeyondAscii = text.length();
        for (int at = 0; at < text.length(); at += Long.BYTES) {
            long word = LittleEndian.getLong(result, at);
            long low = word & ~HIGH_BITS;
            // Each sum sets a byte's high bit from some value on, so they differ just for the 26 letters.
            long letters = (low + (0x80 - fromA) * LOW_BITS) ^ (low + (0x80 - fromA - LETTERS) * LOW_BITS);
            LittleEndian.setLong(result, at, word ^ (letters & ~word & HIGH_BITS) >>> 2);
            firstBeyondAscii = word == low ? firstBeyondAscii : Math.min(firstBeyondAscii, at);
        }
        return mapInPlace(result, firstBeyondAscii, text.length(), twoByteImages)
                ? new Bytes(result, 0, text.length())
                : map(text.toString(), mapping);
    }

    /// Maps the characters beyond ASCII, and gives up at one that would change its length or is a longer letter.
    private static boolean mapInPlace(byte[] text, int from, int to, char[] twoByteImages) {
        int at = from;
        while (at < to) {
            int lead = Byte.toUnsignedInt(text[at]);
            if (lead < 0x80) {
                at++;
            } else if (lead < 0xE0) {
                char image = twoByteImages[(lead & 0x1F) << 6 | (text[at + 1] & 0x3F)];
                if (image < 0x80 || image >= TWO_BYTE_END) {
                    return false;
                }
                text[at++] = (byte) (0xC0 | image >> 6);
                text[at++] = (byte) (0x80 | (image & 0x3F));
            } else if (lead >= FIRST_CASELESS_LEAD && lead <= LAST_CASELESS_LEAD) {
                at += 3;
            } else {
                return false;
            }
        }
        return true;
    }

    private static char[] twoByteImages(IntUnaryOperator mapping) {
        char[] images = new char[TWO_BYTE_END];
        for (int character = 0; character < images.length; character++) {
            images[character] = (char) mapping.applyAsInt(character);
        }
        return images;
    }

    private static Bytes map(String text, IntUnaryOperator mapping) {
        StringBuilder result = new StringBuilder(text.length());
        text.codePoints().map(mapping).filter(character -> character != DELETED).forEach(result::appendCodePoint);
        return Bytes.of(result.toString());
    }
}
