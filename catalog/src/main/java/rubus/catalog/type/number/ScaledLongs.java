package rubus.catalog.type.number;

import rubus.catalog.type.Ascii;

/// Arithmetic on the unscaled longs of `numeric` values. It reports overflow with a value and not an exception, since
/// overflow only means that the exact way must be taken.
public final class ScaledLongs {
    /// The result of anything that does not fit, and of anything done to this.
    public static final long OVERFLOW = Long.MIN_VALUE;

    private ScaledLongs() {}

    /// What to multiply by to go from one scale to another, if that is greater; otherwise 1.
    public static long factor(int fromScale, int toScale) {
        int digits = Math.max(toScale - fromScale, 0);
        return digits <= Numerics.LONG_DIGITS ? Ascii.powerOfTen(digits) : OVERFLOW;
    }

    public static long add(long left, long right) {
        long sum = left + right;
        return ((left ^ sum) & (right ^ sum)) < 0 || left == OVERFLOW || right == OVERFLOW ? OVERFLOW : sum;
    }

    /// Zero times anything is zero, even if that has overflowed.
    public static long multiply(long left, long right) {
        long product = left * right;
        return Math.multiplyHigh(left, right) == product >> (Long.SIZE - 1) ? product : OVERFLOW;
    }

    /// A number of bits `b` such that none of the first `count` values is further than 2^`b` from zero.
    public static int magnitudeBits(long[] values, int count) {
        long bits = 0;
        for (int i = 0; i < count; i++) {
            bits |= values[i] ^ (values[i] >> (Long.SIZE - 1));
        }
        return Long.SIZE - Long.numberOfLeadingZeros(bits);
    }
}
