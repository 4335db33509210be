package rubus.executor.function.pattern;

import static rubus.storage.error.SqlState.INVALID_ESCAPE_SEQUENCE;

import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.Utf8;
import rubus.executor.function.string.Characters;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// The operators LIKE and ILIKE. A `char(n)` is matched with its padding.
public final class Like {
    record CaselessPattern(LikePattern lowerCase) {
        static CaselessPattern from(Bytes pattern) {
            return new CaselessPattern(LikePattern.from(Characters.lower(pattern)));
        }
    }

    record BinaryPattern(LikePattern bytewise) {
        static BinaryPattern from(Bytes pattern) {
            return new BinaryPattern(new LikePattern(pattern, true));
        }
    }

    private Like() {}

    @ScalarFunction(
            name = "textlike",
            operator = "~~",
            arguments = {"text", "text"},
            returns = "bool")
    @ScalarFunction(
            name = "bpcharlike",
            operator = "~~",
            arguments = {"bpchar", "text"},
            returns = "bool")
    static boolean like(Bytes text, LikePattern pattern, FunctionContext context) {
        return pattern.matches(text, context.cancellation());
    }

    @ScalarFunction(
            name = "textnlike",
            operator = "!~~",
            arguments = {"text", "text"},
            returns = "bool")
    @ScalarFunction(
            name = "bpcharnlike",
            operator = "!~~",
            arguments = {"bpchar", "text"},
            returns = "bool")
    static boolean notLike(Bytes text, LikePattern pattern, FunctionContext context) {
        return !like(text, pattern, context);
    }

    @ScalarFunction(
            name = "texticlike",
            operator = "~~*",
            arguments = {"text", "text"},
            returns = "bool")
    @ScalarFunction(
            name = "bpchariclike",
            operator = "~~*",
            arguments = {"bpchar", "text"},
            returns = "bool")
    static boolean likeInAnyCase(Bytes text, CaselessPattern pattern, FunctionContext context) {
        return like(Characters.lower(text), pattern.lowerCase, context);
    }

    @ScalarFunction(
            name = "texticnlike",
            operator = "!~~*",
            arguments = {"text", "text"},
            returns = "bool")
    @ScalarFunction(
            name = "bpcharicnlike",
            operator = "!~~*",
            arguments = {"bpchar", "text"},
            returns = "bool")
    static boolean notLikeInAnyCase(Bytes text, CaselessPattern pattern, FunctionContext context) {
        return !likeInAnyCase(text, pattern, context);
    }

    @ScalarFunction(
            name = "bytealike",
            operator = "~~",
            arguments = {"bytea", "bytea"},
            returns = "bool")
    static boolean bytesLike(Bytes bytes, BinaryPattern pattern, FunctionContext context) {
        return like(bytes, pattern.bytewise, context);
    }

    @ScalarFunction(
            name = "byteanlike",
            operator = "!~~",
            arguments = {"bytea", "bytea"},
            returns = "bool")
    static boolean bytesNotLike(Bytes bytes, BinaryPattern pattern, FunctionContext context) {
        return !bytesLike(bytes, pattern, context);
    }

    /// Rewrites a pattern that has an ESCAPE clause so that its escape character is the backslash.
    @ScalarFunction(
            name = "like_escape",
            arguments = {"text", "text"},
            returns = "text")
    static void withEscape(BytesBuilder out, Bytes pattern, Bytes escape) {
        checkEscape(Utf8.length(escape));
        rewrite(pattern, escape, out);
    }

    @ScalarFunction(
            name = "like_escape",
            arguments = {"bytea", "bytea"},
            returns = "bytea")
    static void bytesWithEscape(BytesBuilder out, Bytes pattern, Bytes escape) {
        checkEscape(escape.length());
        rewrite(pattern, escape, out);
    }

    static void checkEscape(int length) {
        if (length > 1) {
            throw new SqlException(INVALID_ESCAPE_SEQUENCE, "invalid escape string")
                    .hint("Escape string must be empty or one character.");
        }
    }

    private static void rewrite(Bytes pattern, Bytes escape, BytesBuilder out) {
        boolean escaped = false;
        int at = 0;
        while (at < pattern.length()) {
            int end = Math.min(at + escape.length(), pattern.length());
            boolean isEscape = !escaped && end > at && pattern.slice(at, end).equals(escape);
            if (isEscape || (!escaped && pattern.at(at) == LikePattern.ESCAPE)) {
                out.appendByte(LikePattern.ESCAPE);
            }
            if (!isEscape) {
                out.appendByte(pattern.at(at));
            }
            at = isEscape ? end : at + 1;
            escaped = isEscape;
        }
    }
}
