package rubus.executor.syntax.lexer;

import java.util.List;
import rubus.executor.syntax.tree.LiteralKind;
import rubus.storage.error.Notice;
import rubus.storage.vector.Bytes;

/// One statement of a query string, scanned but not parsed.
public final class LexedStatement {
    /// The statement without its semicolon and the space around it.
    public String text() {
        throw new UnsupportedOperationException();
    }

    /// A hashable key that is equal for statements that differ only in the values of their literals.
    public Shape shape() {
        throw new UnsupportedOperationException();
    }

    public int literalCount() {
        throw new UnsupportedOperationException();
    }

    public LiteralKind literalKind(int ordinal) {
        throw new UnsupportedOperationException();
    }

    /// A string's value, or a number in decimal: what the input function of a type takes.
    public Bytes literal(int ordinal) {
        throw new UnsupportedOperationException();
    }

    public int literalPosition(int ordinal) {
        throw new UnsupportedOperationException();
    }

    /// The highest `$n`, or 0.
    public int parameterCount() {
        throw new UnsupportedOperationException();
    }

    /// One notice for each identifier that was too long.
    public List<Notice> notices() {
        throw new UnsupportedOperationException();
    }
}
