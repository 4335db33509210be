package rubus.executor.function.comparison;

import rubus.catalog.function.Comparison;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Kernel;
import rubus.catalog.type.DataType;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// A comparison that asks the type for each row.
record TypeComparison(DataType type, Comparison comparison) implements Kernel {
    @Override
    public void apply(Vector[] arguments, Selection rows, Vector out, FunctionContext context) {
        Vector left = arguments[0];
        Vector right = arguments[1];
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.row(i);
            if (left.isNull(row) || right.isNull(row)) {
                out.setNull(row);
            } else {
                ((LongVector) out).setBoolean(row, comparison.holds(type.compare(left, row, right, row)));
            }
        }
    }
}
