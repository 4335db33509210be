package rubus.executor.expression;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Kernel;
import rubus.catalog.function.Volatility;
import rubus.executor.logical.Expression;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Evaluates the arguments and runs the function's loop over them.
final class CallEvaluator implements Evaluator {
    private final Kernel kernel;
    private final Evaluator[] arguments;
    private final Vector[] values;
    private final Vector result;
    private final @Nullable EntryWise byEntry;
    private final FunctionContext context;

    CallEvaluator(Expression.Call call, Evaluator[] arguments, FunctionContext context) {
        this.kernel = call.function()
                .bind(call.arguments().stream().map(Expression::type).toList(), call.type());
        this.arguments = arguments;
        this.values = new Vector[arguments.length];
        this.result = call.type().type().newVector();
        this.context = context;
        boolean takesStrings =
                call.arguments().stream().anyMatch(each -> each.type().type().representation() == Representation.BYTES);
        this.byEntry = takesStrings && call.function().volatility() != Volatility.VOLATILE
                ? new EntryWise(call.type().type().newVector())
                : null;
    }

    @Override
    public Vector evaluate(Batch input, Selection rows) {
        for (int i = 0; i < arguments.length; i++) {
            values[i] = arguments[i].evaluate(input, rows);
        }
        BytesVector repeating =
                byEntry == null || rows.size() < EntryWise.FEWEST_ROWS ? null : EntryWise.onlyInput(values, rows);
        if (byEntry != null && repeating != null) {
            Selection firsts = byEntry.firstRows(repeating, rows);
            result.reset(rows.bound());
            kernel.apply(values, firsts, result, context);
            return byEntry.spread(result, rows);
        }
        result.reset(rows.bound());
        kernel.apply(values, rows, result, context);
        return result;
    }
}
