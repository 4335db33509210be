package rubus.executor.function.comparison;

import rubus.catalog.function.Comparison;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Kernel;
import rubus.catalog.type.number.ScaledLongs;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// A comparison of `numeric`, made on longs and without branching on the outcome while each side shares a scale.
record NumericComparison(Comparison comparison) implements Kernel {
    @Override
    public void apply(Vector[] arguments, Selection rows, Vector out, FunctionContext context) {
        DecimalVector left = (DecimalVector) arguments[0];
        DecimalVector right = (DecimalVector) arguments[1];
        long[] results = ((LongVector) out).slots();
        boolean uniform = left.isUniform() && right.isUniform();
        long leftFactor = ScaledLongs.factor(left.scale(), right.scale());
        long rightFactor = ScaledLongs.factor(right.scale(), left.scale());
        int ifLess = comparison.holds(-1) ? 1 : 0;
        int ifEqual = comparison.holds(0) ? 1 : 0;
        int ifGreater = comparison.holds(1) ? 1 : 0;
        long outcomes = ifLess + 2L * ifEqual + 4L * ifGreater;
        if (uniform && rows.size() > 1 && fits(left, leftFactor, rows) && fits(right, rightFactor, rows)) {
            long[] lefts = left.slots();
            long[] rights = right.slots();
            int leftMask = left.isConstant() ? 0 : -1;
            int rightMask = right.isConstant() ? 0 : -1;
            int[] listed = rows.rows();
            for (int i = 0; i < rows.size(); i++) {
                int row = listed[i];
                long difference = lefts[row & leftMask] * leftFactor - rights[row & rightMask] * rightFactor;
                results[row] = (outcomes >>> (Long.signum(difference) + 1)) & 1;
            }
            out.copyNulls(left, rows);
            out.copyNulls(right, rows);
            return;
        }
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.row(i);
            long one = ScaledLongs.multiply(left.unscaled(row), leftFactor);
            long other = ScaledLongs.multiply(right.unscaled(row), rightFactor);
            if (left.isNull(row) || right.isNull(row)) {
                out.setNull(row);
            } else if (uniform && one != ScaledLongs.OVERFLOW && other != ScaledLongs.OVERFLOW) {
                results[row] =
                        (one < other ? ifLess : 0) | (one == other ? ifEqual : 0) | (one > other ? ifGreater : 0);
            } else {
                results[row] = comparison.holds(left.get(row).compareTo(right.get(row))) ? 1 : 0;
            }
        }
    }

    /// Whether the slots can be read directly, and are small enough to be scaled and subtracted without overflow.
    private static boolean fits(DecimalVector values, long factor, Selection rows) {
        return values.codes() == null
                && factor != ScaledLongs.OVERFLOW
                && ScaledLongs.magnitudeBits(values.slots(), values.isConstant() ? 1 : rows.bound())
                                + Long.SIZE
                                - Long.numberOfLeadingZeros(factor)
                        < Long.SIZE - 2;
    }
}
