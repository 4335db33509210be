package rubus.executor.function.number;

import java.util.Arrays;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Kernel;
import rubus.catalog.type.number.Numerics;
import rubus.catalog.type.number.ScaledLongs;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// `+`, `-` or `*` on a batch of `numeric`. While each argument's values share a scale, a row is a few instructions on
/// longs and makes no object.
enum NumericKernel implements Kernel {
    ADD,
    SUBTRACT,
    MULTIPLY;

    private static final int MOST_SLOTS_PER_ROW = 8;

    @Override
    public void apply(Vector[] arguments, Selection rows, Vector out, FunctionContext context) {
        DecimalVector left = (DecimalVector) arguments[0];
        DecimalVector right = (DecimalVector) arguments[1];
        DecimalVector results = (DecimalVector) out;
        boolean product = this == MULTIPLY;
        int scale = product ? left.scale() + right.scale() : Math.max(left.scale(), right.scale());
        boolean uniform = left.isUniform() && right.isUniform() && scale <= Numerics.MAX_SCALE;
        long leftFactor = product ? 1 : ScaledLongs.factor(left.scale(), scale);
        long rightFactor = product ? 1 : ScaledLongs.factor(right.scale(), scale) * (this == SUBTRACT ? -1 : 1);
        // Slots that are NULL or not selected hold something or other, which is quicker to work on than to pass over.
        if (uniform
                && rows.bound() <= MOST_SLOTS_PER_ROW * rows.size()
                && left.codes() == null
                && right.codes() == null) {
            int leftBits = bits(left, rows.bound()) + bits(leftFactor);
            int rightBits = bits(right, rows.bound()) + bits(rightFactor);
            if ((product ? leftBits + rightBits : Math.max(leftBits, rightBits) + 1) < Long.SIZE - 1) {
                applyUnchecked(left, leftFactor, right, rightFactor, results.slotsAt(scale), rows.bound());
                out.copyNulls(left, rows);
                out.copyNulls(right, rows);
                return;
            }
        }
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.row(i);
            if (left.isNull(row) || right.isNull(row)) {
                out.setNull(row);
                continue;
            }
            long result = product
                    ? ScaledLongs.multiply(left.unscaled(row), right.unscaled(row))
                    : ScaledLongs.add(
                            ScaledLongs.multiply(left.unscaled(row), leftFactor),
                            ScaledLongs.multiply(right.unscaled(row), rightFactor));
            if (uniform && result != ScaledLongs.OVERFLOW) {
                results.set(row, result, scale);
            } else {
                results.set(row, exact(left.get(row), right.get(row)));
            }
        }
    }

    private static int bits(DecimalVector values, int count) {
        return ScaledLongs.magnitudeBits(values.slots(), values.isConstant() ? 1 : count);
    }

    private static int bits(long factor) {
        return Long.SIZE - Long.numberOfLeadingZeros(Math.abs(factor) - 1);
    }

    /// The compiler turns each of these loops into vector instructions.
    private void applyUnchecked(
            DecimalVector left, long leftFactor, DecimalVector right, long rightFactor, long[] out, int count) {
        long[] lefts = left.slots();
        long[] rights = right.slots();
        boolean product = this == MULTIPLY;
        if (left.isConstant() && right.isConstant()) {
            Arrays.fill(
                    out, 0, count, product ? lefts[0] * rights[0] : lefts[0] * leftFactor + rights[0] * rightFactor);
        } else if (left.isConstant()) {
            affine(rights, product ? lefts[0] : rightFactor, product ? 0 : lefts[0] * leftFactor, out, count);
        } else if (right.isConstant()) {
            affine(lefts, product ? rights[0] : leftFactor, product ? 0 : rights[0] * rightFactor, out, count);
        } else if (product) {
            multiply(lefts, rights, out, count);
        } else {
            combine(lefts, leftFactor, rights, rightFactor, out, count);
        }
    }

    private static void affine(long[] values, long factor, long addend, long[] out, int count) {
        for (int row = 0; row < count; row++) {
            out[row] = values[row] * factor + addend;
        }
    }

    private static void multiply(long[] lefts, long[] rights, long[] out, int count) {
        for (int row = 0; row < count; row++) {
            out[row] = lefts[row] * rights[row];
        }
    }

    private static void combine(long[] lefts, long leftFactor, long[] rights, long rightFactor, long[] out, int count) {
        for (int row = 0; row < count; row++) {
            out[row] = lefts[row] * leftFactor + rights[row] * rightFactor;
        }
    }

    private Decimal exact(Decimal left, Decimal right) {
        return switch (this) {
            case ADD -> NumericOperators.add(left, right);
            case SUBTRACT -> NumericOperators.subtract(left, right);
            case MULTIPLY -> NumericOperators.multiply(left, right);
        };
    }
}
