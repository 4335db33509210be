package rubus.executor.syntax.lexer;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// A place in the tokens of a statement, with the smallest rules of the grammar: keywords, names, numbers and lists.
///
/// Keys are matched against [Token#key]. `at` looks, `accept` moves on if it matches, and `expect` moves on or fails.
public final class TokenCursor {
    private final List<Token> tokens;
    private int index;
    private int @Nullable [] closers;

    TokenCursor(List<Token> tokens) {
        this.tokens = tokens;
    }

    /// The tokens of text that belongs to no statement. They have no positions, and their literals no ordinals.
    public static TokenCursor ofFragment(String text) {
        return new TokenCursor(Tokenizer.ofFragment(Bytes.of(text)).tokens());
    }

    /// The tokens of a routine's body, semicolons included. Positions count from its start.
    public static TokenCursor ofProgram(Bytes body) {
        return new TokenCursor(Tokenizer.ofProgram(body).tokens());
    }

    public Token peek() {
        return tokens.get(index);
    }

    public Token peek(int ahead) {
        return tokens.get(Math.min(index + ahead, tokens.size() - 1));
    }

    /// How far ahead the parenthesis is that closes the one `ahead` tokens away; the end of the tokens if none does.
    public int closing(int ahead) {
        if (closers == null) {
            closers = matchParentheses();
        }
        return closers[index + ahead] - index;
    }

    private int[] matchParentheses() {
        int[] matches = new int[tokens.size()];
        Arrays.fill(matches, tokens.size() - 1);
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).is("(")) {
                open.push(i);
            } else if (tokens.get(i).is(")") && !open.isEmpty()) {
                matches[open.pop()] = i;
            }
        }
        return matches;
    }

    public String key() {
        return peek().key();
    }

    public int position() {
        return peek().position();
    }

    public boolean atEnd() {
        return peek().kind() == TokenKind.END;
    }

    public Token next() {
        if (atEnd()) {
            throw syntaxError();
        }
        return tokens.get(index++);
    }

    /// The place, for [#reset] and [#textSince].
    public int mark() {
        return index;
    }

    public void reset(int mark) {
        index = mark;
    }

    /// What was written from a mark to the last token taken.
    public String textSince(int mark) {
        Bytes first = tokens.get(mark).source();
        int end = tokens.get(index - 1).source().end();
        return new Bytes(first.array(), first.offset(), end - first.offset()).toString();
    }

    /// Whether the next tokens are these, in this order.
    public boolean at(String... keys) {
        return matching(keys) == keys.length;
    }

    public boolean at(String key) {
        return peek().is(key);
    }

    private int matching(String... keys) {
        int count = 0;
        while (count < keys.length && peek(count).is(keys[count])) {
            count++;
        }
        return count;
    }

    public boolean accept(String key) {
        boolean found = at(key);
        index += found ? 1 : 0;
        return found;
    }

    public boolean accept(String... keys) {
        boolean found = at(keys);
        index += found ? keys.length : 0;
        return found;
    }

    /// Takes a phrase if its first word is next; the rest must then follow.
    public boolean acceptPhrase(String... keys) {
        boolean found = at(keys[0]);
        if (found) {
            expect(keys);
        }
        return found;
    }

    public boolean acceptAny(String... keys) {
        for (String key : keys) {
            if (accept(key)) {
                return true;
            }
        }
        return false;
    }

    public void expect(String... keys) {
        for (String key : keys) {
            if (!accept(key)) {
                throw syntaxError();
            }
        }
    }

    /// Takes one of the keys and says which.
    public String expectAny(String... keys) {
        String key = key();
        if (!acceptAny(keys)) {
            throw syntaxError();
        }
        return key;
    }

    /// Takes the constant whose name the next words spell, with spaces for underscores. The longest match wins.
    public <E extends Enum<E>> E expectConstant(Class<E> type) {
        E found = null;
        int longest = 0;
        for (E constant : type.getEnumConstants()) {
            String[] words = constant.name().toLowerCase(Locale.ROOT).split("_", -1);
            int matched = matching(words);
            if (matched > longest || (matched == longest && found == null)) {
                found = matched == words.length ? constant : null;
                longest = matched;
            }
        }
        index += longest;
        if (found == null) {
            throw syntaxError();
        }
        return found;
    }

    public void expectEnd() {
        if (!atEnd()) {
            throw syntaxError();
        }
    }

    public SqlException syntaxError() {
        return peek().syntaxError();
    }

    public SqlException notSupported(String feature) {
        return SqlException.notSupported(feature).at(position());
    }

    /// Fails with 0A000 if the next tokens are these, which then name the feature.
    public void refuse(String... keys) {
        if (at(keys)) {
            throw notSupported(String.join(" ", keys).toUpperCase(Locale.ROOT));
        }
    }

    /// The text of the next token, which must meet the condition.
    public String take(Predicate<Token> condition) {
        if (!condition.test(peek())) {
            throw syntaxError();
        }
        return next().text();
    }

    public String name() {
        return take(Token::isName);
    }

    public String label() {
        return take(Token::isLabel);
    }

    public Identifier identifier() {
        int position = position();
        return new Identifier(name(), position);
    }

    public List<String> dottedName() {
        List<String> parts = new ArrayList<>(List.of(name()));
        while (accept(".")) {
            parts.add(label());
        }
        return parts;
    }

    public QualifiedName qualifiedName() {
        int position = position();
        return QualifiedName.of(dottedName(), position);
    }

    public QualifiedName unqualifiedName() {
        int position = position();
        return QualifiedName.of(name(), position);
    }

    /// A table's name, with the `ONLY` or `*` that would matter if it had children.
    public QualifiedName relation() {
        if (accept("only")) {
            return (at("(") ? parenthesized(this::qualifiedName) : qualifiedName()).withOnly();
        }
        QualifiedName name = qualifiedName();
        accept("*");
        return name;
    }

    /// Names in parentheses, or none if no parenthesis is next.
    public List<Identifier> optionalColumns() {
        return at("(") ? parenthesizedList(this::identifier) : List.of();
    }

    public boolean atString() {
        return peek().kind() == TokenKind.STRING;
    }

    public String string() {
        return take(token -> token.kind() == TokenKind.STRING);
    }

    public String wordOrString() {
        return atString() ? string() : take(Token::isUnreserved);
    }

    public boolean atSignedNumber() {
        return peek().kind().isNumber() || at("+") || at("-");
    }

    public String signedNumber() {
        return sign() + take(token -> token.kind().isNumber());
    }

    public int integer() {
        return Integer.parseInt(take(token -> token.kind() == TokenKind.INT4));
    }

    public int signedInteger() {
        return sign().isEmpty() ? integer() : -integer();
    }

    private String sign() {
        return !accept("+") && accept("-") ? "-" : "";
    }

    /// One or more items, separated by commas.
    public <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return List.copyOf(items);
    }

    public <T> T parenthesized(Supplier<T> content) {
        expect("(");
        T result = content.get();
        expect(")");
        return result;
    }

    public <T> List<T> parenthesizedList(Supplier<T> item) {
        return parenthesized(() -> list(item));
    }

    /// Takes the tokens up to one of these words outside parentheses, or to the end, as a statement of their own.
    public TokenCursor takeUntil(String... keys) {
        int start = index;
        do {
            index += at("(") ? closing(0) : 0;
            index += atEnd() ? 0 : 1;
        } while (!atEnd() && Arrays.stream(keys).noneMatch(this::at));
        return new TokenCursor(Stream.concat(tokens.subList(start, index).stream(), Stream.of(tokens.getLast()))
                .toList());
    }
}
