package rubus.executor.function.number;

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

    @Override
    public void apply(Vector[] arguments, Selection rows, Vector out, FunctionContext context) {
        DecimalVector left = (DecimalVector) arguments[0];
        DecimalVector right = (DecimalVector) arguments[1];
        DecimalVector results = (DecimalVector) out;
        boolean product = this == MULTIPLY;
        int scale = product ? left.scale() + right.scale() : Math.max(left.scale(), right.scale());
        boolean uniform = left.isUniform() && right.isUniform() && scale <= Numerics.MAX_SCALE;
        long leftFactor = ScaledLongs.factor(left.scale(), scale);
        long rightFactor = ScaledLongs.factor(right.scale(), scale) * (this == SUBTRACT ? -1 : 1);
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

    private Decimal exact(Decimal left, Decimal right) {
        return switch (this) {
            case ADD -> NumericOperators.add(left, right);
            case SUBTRACT -> NumericOperators.subtract(left, right);
            case MULTIPLY -> NumericOperators.multiply(left, right);
        };
    }
}
