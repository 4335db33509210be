package rubus.executor.syntax.lexer;

import static rubus.storage.error.SqlState.NAME_TOO_LONG;

import java.util.ArrayList;
import java.util.List;
import rubus.catalog.type.Ascii;
import rubus.catalog.type.Utf8;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.Notice;
import rubus.storage.vector.Bytes;

/// Scans one statement or fragment into [Token]s, the last of which is [TokenKind#END].
final class Tokenizer {
    private final List<Token> tokens = new ArrayList<>();
    private final List<Notice> notices = new ArrayList<>();

    private Tokenizer() {}

    static Tokenizer ofStatement(Bytes source, int offset, int position) {
        Tokenizer tokenizer = new Tokenizer();
        Scanner scanner = new Scanner(source, offset);
        int counted = offset;
        int characters = position;
        int literals = 0;
        TokenKind kind;
        do {
            kind = scanner.next();
            characters += Utf8.length(scanner.slice(counted, scanner.start()));
            counted = scanner.start();
            tokenizer.add(scanner, kind, characters, scanner.isLiftable() ? literals++ : ValueExpression.Literal.FIXED);
        } while (kind != TokenKind.END);
        return tokenizer;
    }

    /// Text that belongs to no statement, so that its tokens have neither positions nor ordinals.
    static Tokenizer ofFragment(Bytes source) {
        Tokenizer tokenizer = new Tokenizer();
        Scanner scanner = new Scanner(source, source.offset());
        TokenKind kind;
        do {
            kind = scanner.next();
            tokenizer.add(scanner, kind, 0, ValueExpression.Literal.FIXED);
        } while (kind != TokenKind.END);
        if (scanner.next() != TokenKind.END) {
            throw tokenizer.tokens.getLast().syntaxError();
        }
        return tokenizer;
    }

    /// The body of a routine, in which a semicolon is a token like any other.
    static Tokenizer ofProgram(Bytes source) {
        Tokenizer tokenizer = new Tokenizer();
        Scanner scanner = new Scanner(source, source.offset());
        int counted = source.offset();
        int characters = 1;
        TokenKind kind;
        do {
            kind = scanner.next();
            kind = kind == TokenKind.END && scanner.end() > scanner.start() ? TokenKind.PUNCTUATION : kind;
            characters += Utf8.length(scanner.slice(counted, scanner.start()));
            counted = scanner.start();
            tokenizer.add(scanner, kind, characters, ValueExpression.Literal.FIXED);
        } while (kind != TokenKind.END);
        return tokenizer;
    }

    List<Token> tokens() {
        return tokens;
    }

    List<Notice> notices() {
        return notices;
    }

    private void add(Scanner scanner, TokenKind kind, int position, int ordinal) {
        Bytes value = scanner.value();
        String text = switch (kind) {
            case WORD -> isNationalPrefix(scanner) ? "nchar" : truncate(Names.fold(value));
            case QUOTED_NAME -> truncate(value);
            case OPERATOR -> Ascii.isWord(value, "!=") ? "<>" : value.toString();
            case PARAMETER -> Integer.toString(scanner.parameterNumber());
            case PUNCTUATION -> punctuation(value);
            case INT4, INT8, NUMERIC, STRING, BIT_STRING, END -> value.toString();
        };
        tokens.add(new Token(kind, text, scanner.written(), position, ordinal));
    }

    /// Half the tokens of a long list are these.
    private static String punctuation(Bytes mark) {
        return switch (mark.at(0)) {
            case ',' -> ",";
            case '(' -> "(";
            case ')' -> ")";
            default -> mark.toString();
        };
    }

    /// `N'..'` is short for `nchar '..'`.
    private static boolean isNationalPrefix(Scanner scanner) {
        return scanner.at(scanner.end()) == '\'' && Ascii.isWord(scanner.written(), "n");
    }

    private String truncate(Bytes name) {
        String kept = Names.truncate(name);
        if (name.length() > Scanner.MAX_NAME_BYTES) {
            String message = "identifier \"" + name + "\" will be truncated to \"" + kept + '"';
            notices.add(new Notice(Notice.Severity.NOTICE, NAME_TOO_LONG, message, null));
        }
        return kept;
    }
}
