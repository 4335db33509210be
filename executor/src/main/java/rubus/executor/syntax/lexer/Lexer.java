package rubus.executor.syntax.lexer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import rubus.catalog.type.Utf8;
import rubus.storage.vector.Bytes;

/// Splits a query string into statements.
public final class Lexer {
    /// Cannot occur in a query string, so that no text is mistaken for a literal's mark in a shape.
    private static final byte LITERAL_MARK = 0;

    private static final int[] NO_LITERALS = {};
    private static final int EXPECTED_SHAPE_BYTES = 256;

    private final Bytes source;
    private final Scanner scanner;
    private byte[] shape;
    private int shapeLength;

    private Lexer(Bytes source) {
        this.source = source;
        this.scanner = new Scanner(source, source.offset());
        this.shape = new byte[Math.min(source.length() + 2 * Long.BYTES, EXPECTED_SHAPE_BYTES)];
    }

    /// The statements of `text`, without the empty ones. They keep a reference to its bytes, which must be valid
    /// UTF-8 without zeros and must not change.
    public static List<LexedStatement> split(Bytes text) {
        return new Lexer(text).statements();
    }

    public static List<LexedStatement> split(String text) {
        return split(Bytes.of(text));
    }

    private List<LexedStatement> statements() {
        List<LexedStatement> statements = new ArrayList<>(1);
        int counted = source.offset();
        int position = 1;
        while (scanner.end() < source.end()) {
            TokenKind first = scanner.next();
            if (first != TokenKind.END) {
                position += Utf8.length(scanner.slice(counted, scanner.start()));
                counted = scanner.start();
                statements.add(statement(first, position));
            }
        }
        return statements;
    }

    private LexedStatement statement(TokenKind first, int position) {
        int start = scanner.start();
        int end = start;
        int copied = start;
        int[] literals = NO_LITERALS;
        int literalCount = 0;
        int parameterCount = 0;
        boolean longNames = false;
        shapeLength = 0;
        for (TokenKind kind = first; kind != TokenKind.END; kind = scanner.next()) {
            if (scanner.afterComment() && end > start) {
                copyToShape(copied, end);
                shape[shapeLength++] = ' ';
                copied = scanner.start();
            }
            end = scanner.end();
            if (kind == TokenKind.WORD || kind == TokenKind.QUOTED_NAME) {
                longNames |= end - scanner.start() > Scanner.MAX_NAME_BYTES;
            } else if (kind == TokenKind.PARAMETER) {
                parameterCount = Math.max(parameterCount, scanner.parameterNumber());
            } else if (scanner.isLiftable()) {
                copyToShape(copied, scanner.start());
                shape[shapeLength++] = LITERAL_MARK;
                shape[shapeLength++] = kind.mark();
                copied = end;
                if (literalCount == literals.length) {
                    literals = Arrays.copyOf(literals, Math.max(4, 2 * literalCount));
                }
                literals[literalCount++] = scanner.start();
            }
        }
        copyToShape(copied, end);
        Shape key = new Shape(Arrays.copyOf(shape, shapeLength));
        return new LexedStatement(
                source, scanner.slice(start, end), position, key, literals, literalCount, parameterCount, longNames);
    }

    /// Leaves room for two more bytes.
    private void copyToShape(int from, int to) {
        int needed = shapeLength + to - from + 2;
        if (needed > shape.length) {
            shape = Arrays.copyOf(shape, Math.max(needed, 2 * shape.length));
        }
        System.arraycopy(source.array(), from, shape, shapeLength, to - from);
        shapeLength += to - from;
    }
}
