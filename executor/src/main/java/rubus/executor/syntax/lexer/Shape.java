package rubus.executor.syntax.lexer;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The text of a statement with its comments left out and each literal replaced by its class.
///
/// Statements of one shape have the same syntax tree, apart from positions and what their literals say.
public final class Shape {
    private final byte[] bytes;
    private final int hash;

    Shape(byte[] bytes) {
        this.bytes = bytes;
        this.hash = Arrays.hashCode(bytes);
    }

    /// The size in bytes, by which a cache may weigh its entries.
    public int length() {
        return bytes.length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Shape that && hash == that.hash && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
