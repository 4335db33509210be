package rubus.executor.function.string;

import java.util.BitSet;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.Utf8;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Removes characters from the ends of a string, and adds them.
public final class Trimming {
    private static final Bytes SPACE = Bytes.of(" ");
    private static final ByteSet ONLY_SPACE = ByteSet.from(SPACE);

    record ByteSet(BitSet members) {
        static ByteSet from(Bytes bytes) {
            BitSet members = new BitSet();
            for (int i = 0; i < bytes.length(); i++) {
                members.set(Byte.toUnsignedInt(bytes.at(i)));
            }
            return new ByteSet(members);
        }

        boolean has(byte value) {
            return members.get(Byte.toUnsignedInt(value));
        }
    }

    record CharacterSet(BitSet codePoints) {
        static CharacterSet from(String characters) {
            return new CharacterSet(characters.codePoints().collect(BitSet::new, BitSet::set, BitSet::or));
        }

        boolean has(Bytes character) {
            return codePoints.get(Characters.firstCodePoint(character));
        }
    }

    private Trimming() {}

    @ScalarFunction(
            name = "ltrim",
            arguments = {"text", "text"},
            returns = "text")
    static Bytes trimStart(Bytes text, CharacterSet set) {
        int start = 0;
        while (start < text.length() && set.has(text.slice(start, Characters.end(text, start)))) {
            start = Characters.end(text, start);
        }
        return text.slice(start, text.length());
    }

    @ScalarFunction(
            name = "rtrim",
            arguments = {"text", "text"},
            returns = "text")
    static Bytes trimEnd(Bytes text, CharacterSet set) {
        int end = text.length();
        while (end > 0 && set.has(text.slice(Characters.start(text, end), end))) {
            end = Characters.start(text, end);
        }
        return text.slice(0, end);
    }

    @ScalarFunction(
            name = "btrim",
            arguments = {"text", "text"},
            returns = "text")
    static Bytes trim(Bytes text, CharacterSet set) {
        return trimEnd(trimStart(text, set), set);
    }

    @ScalarFunction(name = "ltrim", arguments = "text", returns = "text")
    static Bytes trimLeadingSpaces(Bytes text) {
        return trimBytesAtStart(text, ONLY_SPACE);
    }

    @ScalarFunction(name = "rtrim", arguments = "text", returns = "text")
    static Bytes trimTrailingSpaces(Bytes text) {
        return trimBytesAtEnd(text, ONLY_SPACE);
    }

    @ScalarFunction(name = "btrim", arguments = "text", returns = "text")
    static Bytes trimSpaces(Bytes text) {
        return trimBytes(text, ONLY_SPACE);
    }

    @ScalarFunction(
            name = "ltrim",
            arguments = {"bytea", "bytea"},
            returns = "bytea")
    static Bytes trimBytesAtStart(Bytes bytes, ByteSet set) {
        int start = 0;
        while (start < bytes.length() && set.has(bytes.at(start))) {
            start++;
        }
        return bytes.slice(start, bytes.length());
    }

    @ScalarFunction(
            name = "rtrim",
            arguments = {"bytea", "bytea"},
            returns = "bytea")
    static Bytes trimBytesAtEnd(Bytes bytes, ByteSet set) {
        int end = bytes.length();
        while (end > 0 && set.has(bytes.at(end - 1))) {
            end--;
        }
        return bytes.slice(0, end);
    }

    @ScalarFunction(
            name = "btrim",
            arguments = {"bytea", "bytea"},
            returns = "bytea")
    static Bytes trimBytes(Bytes bytes, ByteSet set) {
        return trimBytesAtEnd(trimBytesAtStart(bytes, set), set);
    }

    @ScalarFunction(
            name = "lpad",
            arguments = {"text", "int4", "text"},
            returns = "text")
    static void padStart(BytesBuilder out, Bytes text, int length, Bytes fill) {
        appendPadding(out, text, length, fill);
        out.append(Substrings.left(text, Math.max(length, 0)));
    }

    @ScalarFunction(
            name = "rpad",
            arguments = {"text", "int4", "text"},
            returns = "text")
    static void padEnd(BytesBuilder out, Bytes text, int length, Bytes fill) {
        out.append(Substrings.left(text, Math.max(length, 0)));
        appendPadding(out, text, length, fill);
    }

    @ScalarFunction(
            name = "lpad",
            arguments = {"text", "int4"},
            returns = "text")
    static void padStartWithSpaces(BytesBuilder out, Bytes text, int length) {
        padStart(out, text, length, SPACE);
    }

    @ScalarFunction(
            name = "rpad",
            arguments = {"text", "int4"},
            returns = "text")
    static void padEndWithSpaces(BytesBuilder out, Bytes text, int length) {
        padEnd(out, text, length, SPACE);
    }

    private static void appendPadding(BytesBuilder out, Bytes text, int length, Bytes fill) {
        int missing = Math.max(length, 0) - Utf8.length(text);
        int fillLength = Utf8.length(fill);
        if (missing > 0 && fillLength > 0) {
            // Like PostgreSQL, allow for the widest characters.
            Lengths.checked((long) length * Integer.BYTES);
            Concatenation.repeat(out, fill, missing / fillLength);
            out.append(Utf8.prefix(fill, missing % fillLength));
        }
    }
}
