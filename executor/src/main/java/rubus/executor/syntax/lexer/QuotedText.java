package rubus.executor.syntax.lexer;

import org.jspecify.annotations.Nullable;
import rubus.catalog.type.Ascii;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Everything that is written in quotes: `'..'`, `E'..'`, `U&'..'`, `B'..'`, `X'..'`, `$tag$..$tag$`, `".."` and
/// `U&".."`. A backslash is special only in `E'..'`, as under `standard_conforming_strings`.
final class QuotedText {
    private static final String UESCAPE = "uescape";

    private QuotedText() {}

    /// The kind of quoted token that begins at an offset, or null if none does.
    static @Nullable TokenKind kindAt(Scanner text, int start) {
        int second = text.at(start + 1);
        return switch (text.at(start)) {
            case '\'' -> TokenKind.STRING;
            case '"' -> TokenKind.QUOTED_NAME;
            case '$' -> text.at(tagEnd(text, start) - 1) == '$' ? TokenKind.STRING : null;
            case 'e', 'E' -> second == '\'' ? TokenKind.STRING : null;
            case 'b', 'B', 'x', 'X' -> second == '\'' ? TokenKind.BIT_STRING : null;
            case 'u', 'U' -> {
                int quote = text.at(start + 2);
                yield second == '&' && (quote == '\'' || quote == '"') ? kindAt(text, start + 2) : null;
            }
            default -> null;
        };
    }

    static int end(Scanner text, int start) {
        if (text.at(start) == '$') {
            return dollarQuotedEnd(text, start);
        }
        int end = scanBody(text, start, null);
        return prefix(text, start) == 'u' ? escapeClauseEnd(text, end) : end;
    }

    static Bytes decode(Scanner text, int start) {
        if (text.at(start) == '$') {
            int tagLength = tagEnd(text, start) - start;
            return text.slice(start + tagLength, dollarQuotedEnd(text, start) - tagLength);
        }
        int prefix = prefix(text, start);
        if (prefix == 0 && text.start() == start && !hasQuote(text, start + 1, text.end() - 1)) {
            return text.slice(start + 1, text.end() - 1);
        }
        BytesBuilder body = new BytesBuilder();
        if (prefix == 'b' || prefix == 'x') {
            body.appendByte(prefix);
        }
        int end = scanBody(text, start, body);
        try {
            return switch (prefix) {
                case 'e' -> Escapes.backslash(body.view());
                case 'u' -> Escapes.unicode(body.view(), escapeCharacter(text, end));
                default -> body.view();
            };
        } catch (SqlException e) {
            throw e.at(text.position(start));
        }
    }

    private static boolean hasQuote(Scanner text, int from, int to) {
        int quote = text.at(from - 1);
        int offset = from;
        while (offset < to && text.at(offset) != quote) {
            offset++;
        }
        return offset < to;
    }

    /// The letter before the opening quote, in lower case, or 0.
    private static int prefix(Scanner text, int start) {
        return Scanner.isLetter(text.at(start)) ? text.at(start) | 0x20 : 0;
    }

    /// Finds the closing quote, and copies what lies before it with doubled quotes and line breaks resolved.
    private static int scanBody(Scanner text, int start, @Nullable BytesBuilder body) {
        int prefix = prefix(text, start);
        int opening = start + (prefix == 0 ? 0 : prefix == 'u' ? 2 : 1);
        int quote = text.at(opening);
        int run = opening + 1;
        int offset = run;
        while (offset < text.limit()) {
            int character = text.at(offset);
            if (character != quote) {
                offset += character == '\\' && prefix == 'e' ? 2 : 1;
                continue;
            }
            boolean doubled = text.at(offset + 1) == quote;
            if (body != null) {
                body.append(text.slice(run, doubled ? offset + 1 : offset));
            }
            int resume = doubled ? offset + 2 : quote == '\'' ? continuation(text, offset + 1) : -1;
            if (resume < 0) {
                if (quote == '"' && offset == opening + 1) {
                    throw text.error("zero-length delimited identifier", start, offset + 1);
                }
                return offset + 1;
            }
            run = resume;
            offset = resume;
        }
        String what = quote == '"'
                ? "quoted identifier"
                : prefix == 'b' ? "bit string literal" : prefix == 'x' ? "hexadecimal string literal" : "quoted string";
        throw text.error("unterminated " + what, start, text.limit());
    }

    /// A string goes on if another begins after white space that holds a line break. Returns where, or -1.
    private static int continuation(Scanner text, int from) {
        boolean lineBreak = false;
        int offset = from;
        while (true) {
            int character = text.at(offset);
            if (Ascii.isSpace(character)) {
                lineBreak |= character == '\n' || character == '\r';
                offset++;
            } else if (character == '-' && text.at(offset + 1) == '-') {
                offset = text.lineEnd(offset);
            } else {
                return lineBreak && character == '\'' ? offset + 1 : -1;
            }
        }
    }

    /// Where the `UESCAPE 'c'` after a Unicode token ends; `from` if there is none.
    private static int escapeClauseEnd(Scanner text, int from) {
        int word = text.skipSpace(from);
        if (!Ascii.isWord(text.slice(word, text.wordEnd(word)), UESCAPE)) {
            return from;
        }
        int quote = text.skipSpace(word + UESCAPE.length());
        if (text.at(quote) != '\'') {
            int end = Math.max(text.wordEnd(quote), Math.min(quote + 1, text.limit()));
            throw text.error("UESCAPE must be followed by a simple string literal", quote, end);
        }
        int end = scanBody(text, quote, null);
        int escape = text.at(quote + 1);
        if (end != quote + 3
                || Character.digit(escape, 16) >= 0
                || Ascii.isSpace(escape)
                || "+'\"".indexOf(escape) >= 0) {
            throw text.error("invalid Unicode escape character", quote, end);
        }
        return end;
    }

    private static int escapeCharacter(Scanner text, int bodyEnd) {
        int end = escapeClauseEnd(text, bodyEnd);
        return end == bodyEnd ? '\\' : text.at(end - 2);
    }

    /// One past the character that ends the tag after a dollar sign, which in a dollar quote is another.
    private static int tagEnd(Scanner text, int start) {
        int offset = start + 1;
        while (Scanner.isLetter(text.at(offset)) || Ascii.isDigit(text.at(offset))) {
            offset++;
        }
        return offset + 1;
    }

    private static int dollarQuotedEnd(Scanner text, int start) {
        Bytes tag = text.slice(start, tagEnd(text, start));
        for (int offset = tag.end(); offset + tag.length() <= text.limit(); offset++) {
            if (text.at(offset) == '$'
                    && text.slice(offset, offset + tag.length()).equals(tag)) {
                return offset + tag.length();
            }
        }
        throw text.error("unterminated dollar-quoted string", start, text.limit());
    }
}
