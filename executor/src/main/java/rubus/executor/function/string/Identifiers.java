package rubus.executor.function.string;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import rubus.catalog.function.ScalarFunction;
import rubus.executor.syntax.lexer.Names;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// Reads SQL's own spellings from strings.
public final class Identifiers {
    private static final Pattern PART = Pattern.compile(
            "\\s*+(?:\"((?:[^\"]++|\"\")++)\"|([A-Za-z_[^\\x00-\\x7F]][\\w$[^\\x00-\\x7F]]*+))\\s*+(\\.?)");
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(?:(\\\\)|u?(\\p{XDigit}{4})|\\+(\\p{XDigit}{6})|U(\\p{XDigit}{8})|)");

    private Identifiers() {}

    /// Unless it is strict, whatever follows the last name is ignored.
    @ScalarFunction(
            name = "parse_ident",
            arguments = {"str text", "strict bool = true"},
            returns = "text[]")
    static List<String> parse(String text, boolean strict) {
        List<String> names = new ArrayList<>();
        Matcher part = PART.matcher(text);
        boolean more = true;
        while (more && part.lookingAt()) {
            names.add(
                    part.group(1) != null
                            ? part.group(1).replace("\"\"", "\"")
                            : Names.fold(Bytes.of(part.group(2))).toString());
            more = !part.group(3).isEmpty();
            part.region(part.end(), text.length());
        }
        if (more || (strict && part.regionStart() < text.length())) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "string is not a valid identifier: \"" + text + "\"");
        }
        return names;
    }

    @ScalarFunction(name = "unistr", arguments = "text", returns = "text")
    static String unescape(String text) {
        String decoded = ESCAPE.matcher(text).replaceAll(escape -> Matcher.quoteReplacement(decode(escape)));
        if (decoded.codePoints()
                .anyMatch(point -> point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)) {
            throw new SqlException(SYNTAX_ERROR, "invalid Unicode surrogate pair");
        }
        return decoded;
    }

    private static String decode(MatchResult escape) {
        if (escape.group(1) != null) {
            return "\\";
        }
        String digits = Stream.of(escape.group(2), escape.group(3), escape.group(4))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> new SqlException(SYNTAX_ERROR, "invalid Unicode escape")
                        .hint("Unicode escapes must be \\XXXX, \\+XXXXXX, \\uXXXX, or \\UXXXXXXXX."));
        int point = HexFormat.fromHexDigits(digits);
        if (point == 0 || !Character.isValidCodePoint(point)) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "invalid Unicode code point: %04X".formatted(point));
        }
        return Character.toString(point);
    }
}
