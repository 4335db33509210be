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
}
