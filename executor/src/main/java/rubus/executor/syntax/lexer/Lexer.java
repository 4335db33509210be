package rubus.executor.syntax.lexer;

import java.util.List;
import rubus.storage.vector.Bytes;

/// Splits a query string into statements.
public final class Lexer {
    private Lexer() {}

    /// The statements of `text`, without the empty ones. They keep a reference to its bytes, which must not change.
    public static List<LexedStatement> split(Bytes text) {
        throw new UnsupportedOperationException();
    }

    public static List<LexedStatement> split(String text) {
        return split(Bytes.of(text));
    }
}
