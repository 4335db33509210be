package rubus.catalog.type.datetime;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A piece of a date, time or interval, in lower case, classed by its looks alone.
record Token(Kind kind, String text) {
    enum Kind {
        /// `10:30:15.5`
        CLOCK("\\d+:[\\d:.]*"),
        /// `1999-01-08`, `08-jan-1999`, `1.8.1999`, `america/new_york`
        COMPOUND("\\d+\\.\\d+\\.[\\d.]*|\\d+-\\d+(?:-[\\d-]*)?|\\d+/\\d+(?:/[\\d/]*)?"
                + "|\\d+-[a-z\\d-]*|\\d+/[a-z\\d/]*|\\d+\\.(?!\\d)[a-z\\d.]*|[a-z]+[-+/.\\d][-+/.:\\w]*"),
        /// `19990108`, `1.5`, `.5`
        NUMBER("\\d+(?:\\.\\d+)?|\\.\\d*"),
        /// `-08:00`, `+3`
        SIGNED("[-+]\\s*\\d[-\\d:.]*"),
        /// `january`, `-infinity`
        WORD("(?:[-+]\\s*)?[a-z]+");

        private final Pattern pattern;

        Kind(String pattern) {
            this.pattern = Pattern.compile(pattern);
        }
    }

    private static final int MAX_TOKENS = 25;
    private static final int MAX_TOKEN_LENGTH = 255;
    private static final Pattern SEPARATORS = Pattern.compile("[\\s\\p{Punct}&&[^-+.]]*");
    private static final Pattern WORD_BEFORE_NUMBER = Pattern.compile("[a-z]+(?=[+\\d])");

    static List<Token> split(Source source) {
        String text = source.text().toLowerCase(Locale.ROOT);
        Matcher matcher = SEPARATORS.matcher(text);
        List<Token> tokens = new ArrayList<>();
        for (int at = end(matcher, SEPARATORS, 0); at < text.length(); at = end(matcher, SEPARATORS, matcher.end())) {
            Kind kind = match(matcher, at, source);
            if (tokens.size() == MAX_TOKENS || matcher.end() - at > MAX_TOKEN_LENGTH) {
                throw source.badFormat();
            }
            String token = matcher.group();
            boolean signed = token.charAt(0) == '-' || token.charAt(0) == '+';
            tokens.add(new Token(
                    kind, signed ? token.charAt(0) + token.substring(1).strip() : token));
        }
        return tokens;
    }

    boolean startsWithDigit() {
        return Character.isDigit(text.charAt(0));
    }

    private static Kind match(Matcher matcher, int at, Source source) {
        // A known word ends where a number begins, as in "t1030" or "1h30m"; any other goes on, as in "utc+3".
        if (end(matcher, WORD_BEFORE_NUMBER, at) > at
                && (Keyword.find(matcher.group()) != null || TimeField.find(matcher.group()) != null)) {
            return Kind.WORD;
        }
        for (Kind kind : Kind.values()) {
            if (end(matcher, kind.pattern, at) > at) {
                return kind;
            }
        }
        throw source.badFormat();
    }

    private static int end(Matcher matcher, Pattern pattern, int from) {
        return matcher.usePattern(pattern).region(from, matcher.regionEnd()).lookingAt() ? matcher.end() : from;
    }
}
