package rubus.executor.function.formatting;

import java.util.Locale;

/// Walks a template: keywords, and between them characters that stand for themselves, in double quotes if need be.
final class TemplateScanner {
    private final String text;
    private int at;

    TemplateScanner(String text) {
        this.text = text;
    }

    boolean atEnd() {
        return at == text.length();
    }

    boolean accept(String word) {
        boolean found = text.startsWith(word, at);
        at += found ? word.length() : 0;
        return found;
    }

    /// Takes a word that is given in upper case, in either case.
    boolean acceptEitherCase(String word) {
        return accept(word) || accept(word.toLowerCase(Locale.ROOT));
    }

    boolean atQuote() {
        return text.startsWith("\"", at);
    }

    /// Takes one character, or all that is in quotes.
    String literal() {
        if (!accept("\"")) {
            return accept("\\\"") ? "\"" : character();
        }
        StringBuilder quoted = new StringBuilder();
        while (!atEnd() && !accept("\"")) {
            at += text.charAt(at) == '\\' && at + 1 < text.length() ? 1 : 0;
            quoted.append(character());
        }
        return quoted.toString();
    }

    private String character() {
        int start = at;
        at = text.offsetByCodePoints(at, 1);
        return text.substring(start, at);
    }
}
