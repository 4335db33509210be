package rubus.executor.syntax.lexer;

import java.util.List;
import rubus.catalog.type.Utf8;
import rubus.storage.error.Notice;
import rubus.storage.vector.Bytes;

/// One statement of a query string, scanned but not parsed.
public final class LexedStatement {
    private final Bytes source;
    private final Bytes text;
    private final int position;
    private final Shape shape;
    private final int[] literalOffsets;
    private final int literalCount;
    private final int parameterCount;
    private final boolean longNames;

    LexedStatement(
            Bytes source,
            Bytes text,
            int position,
            Shape shape,
            int[] literalOffsets,
            int literalCount,
            int parameterCount,
            boolean longNames) {
        this.source = source;
        this.text = text;
        this.position = position;
        this.shape = shape;
        this.literalOffsets = literalOffsets;
        this.literalCount = literalCount;
        this.parameterCount = parameterCount;
        this.longNames = longNames;
    }

    /// The statement without its semicolon and the space around it.
    public String text() {
        return text.toString();
    }

    /// A hashable key that is equal for statements that differ only in the values of their literals.
    public Shape shape() {
        return shape;
    }

    public int literalCount() {
        return literalCount;
    }

    /// A string's value, or a number in decimal: what the input function of a type takes.
    public Bytes literal(int ordinal) {
        Scanner scanner = new Scanner(source, literalOffsets[ordinal]);
        scanner.next();
        return scanner.value();
    }

    public int literalPosition(int ordinal) {
        return position + Utf8.length(text.slice(0, literalOffsets[ordinal] - text.offset()));
    }

    /// The highest `$n`, or 0.
    public int parameterCount() {
        return parameterCount;
    }

    /// One notice for each identifier that was too long.
    public List<Notice> notices() {
        return longNames ? tokenize().notices() : List.of();
    }

    public TokenCursor tokens() {
        return new TokenCursor(tokenize().tokens());
    }

    private Tokenizer tokenize() {
        return Tokenizer.ofStatement(source, text.offset(), position);
    }
}
