package rubus.executor.syntax.lexer;

import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import rubus.catalog.type.Ascii;
import rubus.catalog.type.Utf8;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// Finds one token after another without allocating. What a token means is worked out only when [#value] is called.
final class Scanner {
    static final int MAX_NAME_BYTES = 63;

    private static final String OPERATOR_CHARACTERS = "~!@#^&|`?+-*/%<>=";
    /// An operator may end in `+` or `-` only if it holds one of these, so that `a*-b` means what SQL says.
    private static final String NON_SQL_OPERATOR_CHARACTERS = "~!@#^&|`?%";

    private final Bytes source;
    private final byte[] text;
    private final int limit;

    private TokenKind kind = TokenKind.END;
    private int start;
    private int end;
    private boolean afterComment;
    /// Up to here, a run of operator characters is known to be single signs.
    private int signsEnd;

    private int statementStart;

    /// How many ENDs must come before a semicolon ends the statement again: those of BEGIN ATOMIC and of CASE within
    /// it.
    private int openBlocks;

    /// @param offset where to begin, in the array behind `source`
    Scanner(Bytes source, int offset) {
        this.source = source;
        this.text = source.array();
        this.limit = source.end();
        this.end = offset;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    /// Whether a comment lies between this token and the one before.
    boolean afterComment() {
        return afterComment;
    }

    Bytes written() {
        return slice(start, end);
    }

    TokenKind next() {
        int previousStart = start;
        afterComment = false;
        start = skipSpace(end);
        end = start;
        statementStart = kind == TokenKind.END ? start : statementStart;
        kind = start == limit ? TokenKind.END : scan(text[start]);
        if (kind == TokenKind.WORD && (openBlocks > 0 || (text[start] | 0x20) == 'a')) {
            countBlocks(previousStart);
        }
        return kind;
    }

    /// A literal's value, a parameter's number, a name before it is folded or cut, or else the token as written.
    Bytes value() {
        return switch (kind) {
            case STRING, BIT_STRING, QUOTED_NAME -> QuotedText.decode(this, start);
            case INT4, INT8, NUMERIC -> Numbers.decimal(written());
            case PARAMETER -> slice(start + 1, end);
            case WORD, OPERATOR, PUNCTUATION, END -> written();
        };
    }

    /// Whether the token is a literal that the shape of a statement leaves out.
    boolean isLiftable() {
        return kind == TokenKind.INT4
                || (kind.isLiteral() && !(kind.isNumber() && Numbers.narrowsWhenNegated(value())));
    }

    int parameterNumber() {
        long number = 0;
        for (int i = start + 1; i < end && number <= Integer.MAX_VALUE; i++) {
            number = number * 10 + text[i] - '0';
        }
        if (number > Integer.MAX_VALUE) {
            throw error("parameter number too large", start, end);
        }
        return (int) number;
    }

    /// The byte at an offset, or 0 past the end.
    int at(int offset) {
        return offset < limit ? text[offset] : 0;
    }

    int limit() {
        return limit;
    }

    Bytes slice(int from, int to) {
        return new Bytes(text, from, to - from);
    }

    int position(int offset) {
        return Utf8.length(slice(source.offset(), offset)) + 1;
    }

    SqlException error(String problem, int from, int to) {
        return errorNear(problem, slice(from, to)).at(position(from));
    }

    static SqlException errorNear(String problem, Bytes near) {
        String place = near.length() == 0 ? " at end of input" : " at or near \"" + near + '"';
        return new SqlException(SYNTAX_ERROR, problem + place);
    }

    /// Bytes of multi-byte characters, which are negative, count as letters.
    static boolean isLetter(int character) {
        return character < 0 || character == '_' || ((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
    }

    int wordEnd(int from) {
        int offset = from;
        while (offset < limit && (isLetter(text[offset]) || Ascii.isDigit(text[offset]) || text[offset] == '$')) {
            offset++;
        }
        return offset;
    }

    int lineEnd(int from) {
        int offset = from;
        while (offset < limit && text[offset] != '\n' && text[offset] != '\r') {
            offset++;
        }
        return offset;
    }

    int skipSpace(int from) {
        int offset = from;
        while (offset < limit) {
            if (Ascii.isSpace(text[offset])) {
                offset++;
            } else if (startsComment(offset)) {
                offset = text[offset] == '-' ? lineEnd(offset) : blockCommentEnd(offset);
                afterComment = true;
            } else {
                break;
            }
        }
        return offset;
    }

    private boolean startsComment(int offset) {
        return (text[offset] == '-' && at(offset + 1) == '-') || (text[offset] == '/' && at(offset + 1) == '*');
    }

    private int blockCommentEnd(int from) {
        int depth = 0;
        int offset = from;
        while (offset < limit) {
            if (text[offset] == '/' && at(offset + 1) == '*') {
                depth++;
                offset += 2;
            } else if (text[offset] == '*' && at(offset + 1) == '/') {
                offset += 2;
                if (--depth == 0) {
                    return offset;
                }
            } else {
                offset++;
            }
        }
        throw error("unterminated /* comment", from, limit);
    }

    private void countBlocks(int previousStart) {
        if (openBlocks > 0) {
            openBlocks += isWord(start, "case") ? 1 : isWord(start, "end") ? -1 : 0;
        } else if (isWord(start, "atomic") && isWord(previousStart, "begin") && isWord(statementStart, "create")) {
            openBlocks = 1;
        }
    }

    private boolean isWord(int offset, String word) {
        return Ascii.isWord(slice(offset, wordEnd(offset)), word);
    }

    private TokenKind scan(int first) {
        int second = at(start + 1);
        if (isLetter(first)) {
            TokenKind prefixed = second == '\'' || second == '&' ? QuotedText.kindAt(this, start) : null;
            if (prefixed != null) {
                return quoted(prefixed);
            }
            end = wordEnd(start + 1);
            return TokenKind.WORD;
        }
        if (Ascii.isDigit(first) || (first == '.' && Ascii.isDigit(second))) {
            return number(Numbers.end(this, start));
        }
        if (first == '$' && Ascii.isDigit(second)) {
            return parameter();
        }
        TokenKind quoted = first == '\'' || first == '"' || first == '$' ? QuotedText.kindAt(this, start) : null;
        if (quoted != null) {
            return quoted(quoted);
        }
        if (OPERATOR_CHARACTERS.indexOf(first) >= 0) {
            return operator();
        }
        boolean pair = (first == ':' && (second == ':' || second == '=')) || (first == '.' && second == '.');
        end = start + (pair ? 2 : 1);
        return first == ';' && openBlocks == 0 ? TokenKind.END : TokenKind.PUNCTUATION;
    }

    private TokenKind quoted(TokenKind quotedKind) {
        end = QuotedText.end(this, start);
        return quotedKind;
    }

    private TokenKind number(int numberEnd) {
        endNumber(numberEnd, "numeric literal");
        return Numbers.classify(written());
    }

    private TokenKind parameter() {
        int offset = start + 1;
        while (Ascii.isDigit(at(offset))) {
            offset++;
        }
        endNumber(offset, "parameter");
        return TokenKind.PARAMETER;
    }

    private void endNumber(int offset, String what) {
        if (isLetter(at(offset))) {
            throw error("trailing junk after " + what, start, wordEnd(offset));
        }
        end = offset;
    }

    private TokenKind operator() {
        end = start + 1;
        if (start < signsEnd) {
            return TokenKind.OPERATOR;
        }
        boolean mayEndInSign = NON_SQL_OPERATOR_CHARACTERS.indexOf(text[start]) >= 0;
        while (end < limit && OPERATOR_CHARACTERS.indexOf(text[end]) >= 0 && !startsComment(end)) {
            mayEndInSign |= NON_SQL_OPERATOR_CHARACTERS.indexOf(text[end++]) >= 0;
        }
        signsEnd = end;
        while (!mayEndInSign && end > start + 1 && (text[end - 1] == '+' || text[end - 1] == '-')) {
            end--;
        }
        if (end - start > MAX_NAME_BYTES) {
            throw error("operator too long", start, end);
        }
        boolean arrow = end == start + 2 && text[start] == '=' && text[start + 1] == '>';
        return arrow ? TokenKind.PUNCTUATION : TokenKind.OPERATOR;
    }
}
