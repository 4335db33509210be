package rubus.executor.expression;

import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Kernel;
import rubus.executor.logical.Expression;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Evaluates the arguments and runs the function's loop over them.
final class CallEvaluator implements Evaluator {
    private final Kernel kernel;
    private final Evaluator[] arguments;
    private final Vector[] values;
    private final Vector result;

    private final FunctionContext context;

    CallEvaluator(Expression.Call call, Evaluator[] arguments, FunctionContext context) {
        this.kernel = call.function()
                .bind(call.arguments().stream().map(Expression::type).toList(), call.type());
        this.arguments = arguments;
        this.values = new Vector[arguments.length];
        this.result = call.type().type().newVector();
        this.context = context;
    }

    @Override
    public Vector evaluate(Batch input, Selection rows) {
        for (int i = 0; i < arguments.length; i++) {
            values[i] = arguments[i].evaluate(input, rows);
        }

        result.reset(rows.bound());
        kernel.apply(values, rows, result, context);
        return result;
    }
}
