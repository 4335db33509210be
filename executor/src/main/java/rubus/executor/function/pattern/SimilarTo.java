package rubus.executor.function.pattern;

import static rubus.storage.error.SqlState.INVALID_USE_OF_ESCAPE_CHARACTER;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.storage.error.SqlException;

/// Turns the patterns of SIMILAR TO into regular expressions.
public final class SimilarTo {
    private static final int NO_ESCAPE = -1;

    private SimilarTo() {}

    @ScalarFunction(name = "similar_to_escape", arguments = "text", returns = "text")
    static String toRegex(String pattern) {
        return toRegexWithEscape(pattern, "\\");
    }

    @ScalarFunction(
            name = "similar_to_escape",
            arguments = {"text", "text"},
            returns = "text")
    static String toRegexWithEscape(String pattern, String escape) {
        return translate(pattern, escape, false);
    }

    /// The part of the text that matches what lies between two escaped double quotes, after as little as possible.
    @ScalarFunction(
            name = "substring",
            arguments = {"text", "text", "text"},
            returns = "text")
    static @Nullable String substring(String text, String pattern, String escape, FunctionContext context) {
        boolean hasMarkers = !escape.isEmpty() && pattern.contains(escape + '"');
        return RegexFunctions.substring(text, RegexSource.from(translate(pattern, escape, hasMarkers)), context);
    }

    /// With `shortestStart`, the quantifiers before the first marker take as little as they can.
    private static String translate(String pattern, String escape, boolean shortestStart) {
        Like.checkEscape(escape.codePointCount(0, escape.length()));
        int escapeCharacter = escape.isEmpty() ? NO_ESCAPE : escape.codePointAt(0);
        StringBuilder regex = new StringBuilder("^(?:");
        int markers = 0;
        int bracketDepth = 0;
        int bracketStart = 0;
        boolean escaped = false;
        for (int character : pattern.codePoints().toArray()) {
            if (escaped && character == '"' && bracketDepth == 0) {
                regex.append(marker(markers++));
            } else if (escaped) {
                regex.append('\\').appendCodePoint(character);
            } else if (character != escapeCharacter && bracketDepth > 0) {
                int members = regex.length() - bracketStart - (regex.charAt(regex.length() - 1) == '^' ? 1 : 0);
                bracketDepth += character == '[' ? 1 : character == ']' && members > 0 ? -1 : 0;
                regex.append(character == '\\' ? "\\" : "").appendCodePoint(character);
            } else if (character != escapeCharacter) {
                regex.append(outsideBrackets(character));
                regex.append(shortestStart && markers == 0 && "%*+?}".indexOf(character) >= 0 ? "?" : "");
                bracketDepth = character == '[' ? 1 : 0;
                bracketStart = regex.length();
            }
            escaped = !escaped && character == escapeCharacter;
        }
        return regex.append(")$").toString();
    }

    private static String outsideBrackets(int character) {
        return switch (character) {
            case '%' -> ".*";
            case '_' -> ".";
            case '(' -> "(?:";
            case '\\', '.', '^', '$' -> "\\" + (char) character;
            default -> Character.toString(character);
        };
    }

    private static String marker(int earlierMarkers) {
        return switch (earlierMarkers) {
            case 0 -> "){1,1}?(";
            case 1 -> "){1,1}(?:";
            default ->
                throw new SqlException(
                        INVALID_USE_OF_ESCAPE_CHARACTER,
                        "SQL regular expression may not contain more than two escape-double-quote separators");
        };
    }
}
