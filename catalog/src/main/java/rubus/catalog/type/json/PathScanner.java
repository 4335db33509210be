package rubus.catalog.type.json;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.INVALID_TEXT_REPRESENTATION;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;
import static rubus.storage.error.SqlState.UNTRANSLATABLE_CHARACTER;

import java.util.HexFormat;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;

/// The tokens of an SQL/JSON path.
final class PathScanner {
    private static final Pattern NUMBER =
            Pattern.compile("(?:(?:0|[1-9]\\d*+)(?:\\.\\d*+)?|\\.\\d++)(?:[eE][-+]?\\d++)?");
    private static final Pattern WORD = Pattern.compile("[^?%$.\\[\\]{}()|&!=<>@#,*:+/\\\\\"\\s-]++");
    private static final Pattern SPACE = Pattern.compile("(?s)(?:\\s++|/\\*.*?\\*/)*+");
    private static final Pattern STRING = Pattern.compile("(?s)\"((?:[^\"\\\\]++|\\\\.)*+)\"");
    private static final Pattern ESCAPE =
            Pattern.compile("(?s)\\\\(?:u(\\p{XDigit}{4})|u\\{(\\p{XDigit}{1,6})}|x(\\p{XDigit}{2})|(.))");

    private final String text;
    private int at;

    PathScanner(String text) {
        this.text = text;
        moveTo(0);
    }

    boolean atEnd() {
        return at == text.length();
    }

    boolean at(String symbol) {
        return text.startsWith(symbol, at);
    }

    boolean accept(String symbol) {
        boolean found = at(symbol);
        moveTo(at + (found ? symbol.length() : 0));
        return found;
    }

    void expect(String symbol) {
        require(accept(symbol));
    }

    /// Takes a keyword, in any case.
    boolean acceptWord(String word) {
        Matcher next = match(WORD);
        boolean found = next != null && next.group().equalsIgnoreCase(word);
        moveTo(next != null && found ? next.end() : at);
        return found;
    }

    /// Takes a `$`, and returns the name that follows it without a space, if any does.
    @Nullable
    String variable() {
        at++;
        String name = at("\"") ? string() : match(WORD) != null ? take(WORD).group() : null;
        moveTo(at);
        return name;
    }

    /// Takes a word or a string.
    String name() {
        if (at("\"")) {
            return string();
        }
        require(match(NUMBER) == null);
        return take(WORD).group();
    }

    boolean atNumber() {
        return match(NUMBER) != null;
    }

    String number() {
        Matcher number = match(NUMBER);
        if (number != null
                && WORD.matcher(text).region(number.end(), text.length()).lookingAt()) {
            throw error("trailing junk after numeric literal");
        }
        return take(NUMBER).group();
    }

    String string() {
        String content =
                ESCAPE.matcher(take(STRING).group(1)).replaceAll(escape -> Matcher.quoteReplacement(unescape(escape)));
        if (content.codePoints()
                .anyMatch(point -> point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)) {
            throw new SqlException(INVALID_TEXT_REPRESENTATION, "invalid input syntax for type jsonpath")
                    .detail("Unicode low surrogate must follow a high surrogate.");
        }
        return content;
    }

    private String unescape(MatchResult escape) {
        String single = escape.group(4);
        if (single != null) {
            require(!single.equals("u") && !single.equals("x"));
            int control = "bfnrtv".indexOf(single);
            return control < 0 ? single : String.valueOf("\b\f\n\r\t\013".charAt(control));
        }
        int point = HexFormat.fromHexDigits(escape.group().replaceAll("^..|[{}]", ""));
        if (point == 0 || !Character.isValidCodePoint(point)) {
            throw new SqlException(UNTRANSLATABLE_CHARACTER, "unsupported Unicode escape sequence");
        }
        return Character.toString(point);
    }

    void require(boolean condition) {
        if (!condition) {
            throw error("syntax error");
        }
    }

    private SqlException error(String problem) {
        Matcher word = match(WORD);
        String near = atEnd() ? "end" : "or near \"" + (word != null ? word.group() : text.substring(at, at + 1)) + '"';
        return new SqlException(SYNTAX_ERROR, problem + " at " + near + " of jsonpath input");
    }

    private Matcher take(Pattern pattern) {
        Matcher token = match(pattern);
        require(token != null);
        moveTo(requireNonNull(token).end());
        return token;
    }

    private @Nullable Matcher match(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        return matcher.lookingAt() ? matcher : null;
    }

    private void moveTo(int offset) {
        at = offset;
        at = requireNonNull(match(SPACE)).end();
    }
}
