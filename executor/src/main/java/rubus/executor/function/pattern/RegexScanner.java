package rubus.executor.function.pattern;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;

/// Reads the characters, escapes and bracket expressions of a regular expression, and spells them for Java.
final class RegexScanner {
    static final String WORD = "[\\p{IsAlphabetic}\\p{IsDigit}_]";

    private static final Map<String, String> CLASSES = Map.ofEntries(
            Map.entry("alnum", "[\\p{IsAlphabetic}\\p{IsDigit}]"),
            Map.entry("alpha", "\\p{IsAlphabetic}"),
            Map.entry("ascii", "\\p{ASCII}"),
            Map.entry("blank", "\\p{Blank}"),
            Map.entry("cntrl", "\\p{Cc}"),
            Map.entry("digit", "[0-9]"),
            Map.entry("graph", "[^\\p{Cc}\\p{Cn}\\p{IsWhite_Space}]"),
            Map.entry("lower", "\\p{IsLowercase}"),
            Map.entry("print", "[^\\p{Cc}\\p{Cn}]"),
            Map.entry("punct", "[\\p{P}\\p{S}]"),
            Map.entry("space", "[\\p{javaWhitespace}&&[^\\x1c-\\x1f]]"),
            Map.entry("upper", "\\p{IsUppercase}"),
            Map.entry("word", WORD),
            Map.entry("xdigit", "\\p{XDigit}"));

    private static final Pattern CLASS_ESCAPE = Pattern.compile("\\\\([dswDSW])");
    private static final Pattern NAMED_CLASS = Pattern.compile("\\[:([^:\\]]*):]");
    private static final Pattern COLLATING_ELEMENT = Pattern.compile("\\[([.=])(.+?)\\1]");
    private static final Pattern RANGE_DASH = Pattern.compile("-(?=[^]])");
    private static final Pattern HEXADECIMAL = Pattern.compile("x\\p{XDigit}{1,8}|u\\p{XDigit}{4}|U\\p{XDigit}{8}");
    private static final Pattern OCTAL = Pattern.compile("[0-3][0-7]{2}|[0-7]{2}|0");
    private static final String CONTROL_LETTERS = "abBefnrtv";
    private static final String CONTROL_CHARACTERS = "\007\b\\\033\f\n\r\t\013";

    private final String source;
    private final Matcher matcher;
    private int at;

    RegexScanner(String source) {
        this.source = source;
        this.matcher = OCTAL.matcher(source);
    }

    static String literal(int character) {
        return Character.isLetter(character)
                ? Character.toString(character)
                : "\\x{" + Integer.toHexString(character) + "}";
    }

    boolean atEnd() {
        return at == source.length();
    }

    boolean take(String text) {
        boolean present = source.startsWith(text, at);
        at += present ? text.length() : 0;
        return present;
    }

    boolean take(Pattern pattern) {
        boolean present =
                matcher.usePattern(pattern).region(at, source.length()).lookingAt();
        at = present ? matcher.end() : at;
        return present;
    }

    /// A group of the pattern that was last taken.
    String group(int number) {
        return matcher.group(number);
    }

    int next() {
        int character = source.codePointAt(at);
        at += Character.charCount(character);
        return character;
    }

    /// Takes an escape such as `\d`, if one is next.
    @Nullable
    String takeClassEscape() {
        if (!take(CLASS_ESCAPE)) {
            return null;
        }
        char letter = group(1).charAt(0);
        char kind = Character.toLowerCase(letter);
        String members = namedClass(kind == 'd' ? "digit" : kind == 's' ? "space" : "word");
        return letter == kind ? members : "[^" + members + "]";
    }

    /// Takes one character, which may be written as an escape.
    int takeCharacter() {
        if (!take("\\")) {
            return next();
        }
        if (take(HEXADECIMAL)) {
            int code = Integer.parseUnsignedInt(group(0).substring(1), 16);
            if (!Character.isValidCodePoint(code)) {
                throw badEscape();
            }
            return code;
        }
        if (take(OCTAL)) {
            return Integer.parseInt(group(0), 8);
        }
        boolean control = take("c");
        if (atEnd()) {
            throw badEscape();
        }
        int character = next();
        if (control) {
            return character & 0x1F;
        }
        if (CONTROL_LETTERS.indexOf(character) >= 0) {
            return CONTROL_CHARACTERS.charAt(CONTROL_LETTERS.indexOf(character));
        }
        if (character <= 'z' && Character.isLetterOrDigit(character)) {
            throw badEscape();
        }
        return character;
    }

    /// Takes the rest of a bracket expression.
    String takeBrackets(RegexOptions options) {
        boolean negated = take("^");
        StringBuilder set = new StringBuilder(negated ? (options.dotStopsAtNewline() ? "[^\\n" : "[^") : "[");
        do {
            if (atEnd()) {
                throw Regex.invalid("brackets [] not balanced");
            }
            String members = take(NAMED_CLASS) ? namedClass(group(1)) : takeClassEscape();
            if (members != null && take(RANGE_DASH)) {
                throw Regex.invalid("invalid character range");
            }
            set.append(members != null ? members : takeRange());
        } while (!take("]"));
        return set.append(']').toString();
    }

    private String takeRange() {
        int first = takeMember();
        if (!take(RANGE_DASH)) {
            return literal(first);
        }
        int last = takeMember();
        if (last < first || take(RANGE_DASH)) {
            throw Regex.invalid("invalid character range");
        }
        return literal(first) + "-" + literal(last);
    }

    private int takeMember() {
        if (!take(COLLATING_ELEMENT)) {
            return takeCharacter();
        }
        if (group(2).codePoints().count() > 1) {
            throw Regex.invalid("invalid collating element");
        }
        return group(2).codePointAt(0);
    }

    private static String namedClass(String name) {
        String members = CLASSES.get(name);
        if (members == null) {
            throw Regex.invalid("invalid character class");
        }
        return members;
    }

    private static SqlException badEscape() {
        return Regex.invalid("invalid escape \\ sequence");
    }
}
