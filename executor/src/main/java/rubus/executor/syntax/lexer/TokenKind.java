package rubus.executor.syntax.lexer;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.tree.LiteralKind;

/// The classes of tokens.
public enum TokenKind {
    /// A keyword, or a name without quotes.
    WORD(null),
    QUOTED_NAME(null),
    INT4(LiteralKind.INT4),
    INT8(LiteralKind.INT8),
    NUMERIC(LiteralKind.NUMERIC),
    STRING(LiteralKind.STRING),
    BIT_STRING(LiteralKind.BIT_STRING),
    PARAMETER(null),
    OPERATOR(null),
    /// Brackets, separators, `::`, `:=`, `=>`, and any character that has no other meaning.
    PUNCTUATION(null),
    /// A semicolon, or the end of the text.
    END(null);

    private final @Nullable LiteralKind literalKind;

    TokenKind(@Nullable LiteralKind literalKind) {
        this.literalKind = literalKind;
    }

    /// What stands for a literal of this kind in a shape.
    @SuppressWarnings("EnumOrdinal") // Shapes do not outlive the process.
    byte mark() {
        return (byte) ordinal();
    }

    public boolean isLiteral() {
        return literalKind != null;
    }

    public boolean isNumber() {
        return this == INT4 || this == INT8 || this == NUMERIC;
    }

    public LiteralKind literalKind() {
        return Objects.requireNonNull(literalKind);
    }
}
