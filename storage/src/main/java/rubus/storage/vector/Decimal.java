package rubus.storage.vector;

import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A `numeric` value: an exact decimal with a display scale of zero or more, or one of three special values.
///
/// The natural order is PostgreSQL's and ignores the scale; [#equals] tells 1.0 from 1.00.
public final class Decimal implements Comparable<Decimal> {
    /// In sort order.
    public enum Kind {
        NEGATIVE_INFINITY,
        FINITE,
        POSITIVE_INFINITY,
        NAN
    }

    public static final Decimal ZERO = of(0, 0);
    public static final Decimal NAN = new Decimal(Kind.NAN, 0, 0, null);
    public static final Decimal POSITIVE_INFINITY = new Decimal(Kind.POSITIVE_INFINITY, 0, 0, null);
    public static final Decimal NEGATIVE_INFINITY = new Decimal(Kind.NEGATIVE_INFINITY, 0, 0, null);

    private static final int DIGITS_IN_LONG = 18;

    private final Kind kind;
    private final long unscaled;
    private final int scale;
    private final @Nullable BigDecimal big;

    private Decimal(Kind kind, long unscaled, int scale, @Nullable BigDecimal big) {
        this.kind = kind;
        this.unscaled = unscaled;
        this.scale = scale;
        this.big = big;
    }

    /// The value `unscaled` × 10^−`scale`.
    public static Decimal of(long unscaled, int scale) {
        return new Decimal(Kind.FINITE, unscaled, scale, null);
    }

    public static Decimal of(BigDecimal value) {
        BigDecimal shown = value.scale() < 0 ? value.setScale(0) : value;
        return shown.precision() <= DIGITS_IN_LONG
                ? of(shown.scaleByPowerOfTen(shown.scale()).longValue(), shown.scale())
                : new Decimal(Kind.FINITE, 0, shown.scale(), shown);
    }

    public Kind kind() {
        return kind;
    }

    public boolean isFinite() {
        return kind == Kind.FINITE;
    }

    /// Whether the value is finite and [#unscaled] holds it.
    public boolean isCompact() {
        return big == null && isFinite();
    }

    public long unscaled() {
        return unscaled;
    }

    public int scale() {
        return scale;
    }

    /// The value, which must be finite.
    public BigDecimal toBigDecimal() {
        return big != null ? big : BigDecimal.valueOf(unscaled, scale);
    }

    /// The sign; NaN counts as positive, since it sorts last.
    public int signum() {
        return switch (kind) {
            case NEGATIVE_INFINITY -> -1;
            case FINITE -> big != null ? big.signum() : Long.signum(unscaled);
            case POSITIVE_INFINITY, NAN -> 1;
        };
    }

    @Override
    public int compareTo(Decimal other) {
        if (!isFinite() || !other.isFinite()) {
            return kind.compareTo(other.kind);
        }
        return big == null && other.big == null && scale == other.scale
                ? Long.compare(unscaled, other.unscaled)
                : toBigDecimal().compareTo(other.toBigDecimal());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Decimal that && scale == that.scale && compareTo(that) == 0;
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, toBigDecimal());
    }

    @Override
    public String toString() {
        return switch (kind) {
            case NEGATIVE_INFINITY -> "-Infinity";
            case FINITE -> toBigDecimal().toPlainString();
            case POSITIVE_INFINITY -> "Infinity";
            case NAN -> "NaN";
        };
    }
}
