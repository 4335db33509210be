package rubus.executor.function.number;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.Ascii;
import rubus.catalog.type.number.Numerics;
import rubus.storage.vector.Decimal;

/// Divides compact numerics as on paper, many digits at a time, into a quotient of up to 128 bits.
final class LongDivision {
    /// Any number of this many digits fits in 127 bits.
    private static final int MOST_DIGITS = 38;

    private LongDivision() {}

    /// The rounded quotient, or null if the operands are too long for this. The divisor must not be zero.
    static @Nullable Decimal divide(Decimal left, Decimal right) {
        long dividend = Math.abs(left.unscaled());
        long divisor = Math.abs(right.unscaled());
        if (dividend <= 0 || divisor <= 0) {
            return null;
        }
        int scale = ResultScales.ofQuotient(dividend, left.scale(), divisor, right.scale());
        int digitsLeft = scale - left.scale() + right.scale();
        int step = Numerics.LONG_DIGITS - Ascii.digitCount(divisor);
        if (step <= 0 || digitsLeft < 0 || digitsLeft + Ascii.digitCount(dividend) > MOST_DIGITS) {
            return null;
        }
        long high = 0;
        long low = dividend / divisor;
        long remainder = dividend % divisor;
        for (; digitsLeft > 0; digitsLeft -= step) {
            long power = Ascii.powerOfTen(Math.min(step, digitsLeft));
            long next = remainder * power / divisor;
            remainder = remainder * power % divisor;
            high = high * power + Math.unsignedMultiplyHigh(low, power);
            low = low * power + next;
            high += Long.compareUnsigned(low, next) < 0 ? 1 : 0;
        }
        if (remainder >= divisor - remainder && ++low == 0) {
            high++;
        }
        int sign = left.signum() * right.signum();
        if (high == 0 && low >= 0) {
            return Decimal.of(sign * low, scale);
        }
        byte[] magnitude =
                ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array();
        return Decimal.of(new BigDecimal(new BigInteger(sign, magnitude), scale));
    }
}
