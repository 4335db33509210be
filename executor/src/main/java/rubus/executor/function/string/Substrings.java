package rubus.executor.function.string;

import static rubus.storage.error.SqlState.SUBSTRING_ERROR;

import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.Utf8;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Takes, finds and replaces parts of strings. Positions count from 1, in characters for text and bytes for `bytea`.
public final class Substrings {
    private Substrings() {}

    @ScalarFunction(
            name = "substr",
            arguments = {"text", "int4"},
            returns = "text")
    @ScalarFunction(
            name = "substring",
            arguments = {"text", "int4"},
            returns = "text")
    static Bytes textFrom(Bytes text, long start) {
        return start <= 1 ? text : text.slice(prefix(text, start - 1).length(), text.length());
    }

    @ScalarFunction(
            name = "substr",
            arguments = {"text", "int4", "int4"},
            returns = "text")
    @ScalarFunction(
            name = "substring",
            arguments = {"text", "int4", "int4"},
            returns = "text")
    static Bytes textFromFor(Bytes text, long start, long count) {
        return prefix(textFrom(text, start), visibleCount(start, count));
    }

    @ScalarFunction(
            name = "substr",
            arguments = {"bytea", "int4"},
            returns = "bytea")
    @ScalarFunction(
            name = "substring",
            arguments = {"bytea", "int4"},
            returns = "bytea")
    static Bytes bytesFrom(Bytes bytes, long start) {
        return bytes.slice(Math.clamp(start - 1, 0, bytes.length()), bytes.length());
    }

    @ScalarFunction(
            name = "substr",
            arguments = {"bytea", "int4", "int4"},
            returns = "bytea")
    @ScalarFunction(
            name = "substring",
            arguments = {"bytea", "int4", "int4"},
            returns = "bytea")
    static Bytes bytesFromFor(Bytes bytes, long start, long count) {
        Bytes rest = bytesFrom(bytes, start);
        return rest.slice(0, Math.clamp(visibleCount(start, count), 0, rest.length()));
    }

    @ScalarFunction(
            name = "left",
            arguments = {"text", "int4"},
            returns = "text")
    static Bytes left(Bytes text, long count) {
        return prefix(text, count < 0 ? Utf8.length(text) + count : count);
    }

    @ScalarFunction(
            name = "right",
            arguments = {"text", "int4"},
            returns = "text")
    static Bytes right(Bytes text, long count) {
        return textFrom(text, 1 + (count < 0 ? -count : Utf8.length(text) - count));
    }

    @ScalarFunction(
            name = "strpos",
            arguments = {"text", "text"},
            returns = "int4")
    @ScalarFunction(
            name = "position",
            arguments = {"text", "text"},
            returns = "int4")
    static int textPosition(Bytes text, ByteSearch part) {
        int at = part.find(text, 0);
        return at < 0 ? 0 : Utf8.length(text.slice(0, at)) + 1;
    }

    @ScalarFunction(
            name = "position",
            arguments = {"bytea", "bytea"},
            returns = "int4")
    static int bytesPosition(Bytes bytes, ByteSearch part) {
        return part.find(bytes, 0) + 1;
    }

    @ScalarFunction(
            name = "starts_with",
            operator = "^@",
            arguments = {"text", "text"},
            returns = "bool")
    static boolean startsWith(Bytes text, Bytes prefix) {
        return text.length() >= prefix.length()
                && text.slice(0, prefix.length()).equals(prefix);
    }

    @ScalarFunction(
            name = "replace",
            arguments = {"text", "text", "text"},
            returns = "text")
    static void replace(BytesBuilder out, Bytes text, ByteSearch old, Bytes replacement) {
        if (replacement.length() > old.length()) {
            Lengths.checked(text.length() + (long) (replacement.length() - old.length()) * count(text, old));
        }
        int copied = 0;
        for (int at = next(text, old, 0); at >= 0; at = next(text, old, copied)) {
            out.append(text.slice(copied, at));
            out.append(replacement);
            copied = at + old.length();
        }
        out.append(text.slice(copied, text.length()));
    }

    @ScalarFunction(
            name = "overlay",
            arguments = {"text", "text", "int4", "int4"},
            returns = "text")
    static void overlayTextFor(BytesBuilder out, Bytes text, Bytes placed, long start, long count) {
        out.append(textFromFor(text, 1, start - 1));
        out.append(placed);
        out.append(textFrom(text, start + count));
    }

    @ScalarFunction(
            name = "overlay",
            arguments = {"text", "text", "int4"},
            returns = "text")
    static void overlayText(BytesBuilder out, Bytes text, Bytes placed, long start) {
        overlayTextFor(out, text, placed, start, Utf8.length(placed));
    }

    @ScalarFunction(
            name = "overlay",
            arguments = {"bytea", "bytea", "int4", "int4"},
            returns = "bytea")
    static void overlayBytesFor(BytesBuilder out, Bytes bytes, Bytes placed, long start, long count) {
        out.append(bytesFromFor(bytes, 1, start - 1));
        out.append(placed);
        out.append(bytesFrom(bytes, start + count));
    }

    @ScalarFunction(
            name = "overlay",
            arguments = {"bytea", "bytea", "int4"},
            returns = "bytea")
    static void overlayBytes(BytesBuilder out, Bytes bytes, Bytes placed, long start) {
        overlayBytesFor(out, bytes, placed, start, placed.length());
    }

    /// The next occurrence of a delimiter or of text to replace. An empty one occurs nowhere.
    static int next(Bytes text, ByteSearch part, int from) {
        return part.length() == 0 ? -1 : part.find(text, from);
    }

    static int count(Bytes text, ByteSearch part) {
        int count = 0;
        for (int at = next(text, part, 0); at >= 0; at = next(text, part, at + part.length())) {
            count++;
        }
        return count;
    }

    private static Bytes prefix(Bytes text, long characters) {
        return characters >= text.length() ? text : Utf8.prefix(text, (int) Math.max(characters, 0));
    }

    /// What is left of `count` once the positions before the first are used up.
    private static long visibleCount(long start, long count) {
        if (count < 0) {
            throw new SqlException(SUBSTRING_ERROR, "negative substring length not allowed");
        }
        return count + Math.min(start - 1, 0);
    }
}
