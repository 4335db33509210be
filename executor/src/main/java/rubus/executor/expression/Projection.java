package rubus.executor.expression;

import java.util.List;
import rubus.executor.logical.Expression;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Several expressions evaluated into one batch.
public final class Projection {
    private final Evaluator[] evaluators;
    private final Vector[] values;
    private final Batch output;
    private final Selection allRows = new Selection();

    public Projection(ExpressionCompiler compiler, List<? extends Expression> expressions) {
        evaluators = compiler.forAllOf(expressions).compile(expressions);
        values = new Vector[evaluators.length];
        output = new Batch(values);
    }

    /// The values for every row of `input`, valid until the next call or the next batch.
    public Batch apply(Batch input) {
        allRows.selectFirst(input.size());
        apply(input, allRows);
        output.setSize(input.size());
        return output;
    }

    /// The values for some rows, of which there must be at least one.
    public Vector[] apply(Batch input, Selection rows) {
        for (int i = 0; i < evaluators.length; i++) {
            values[i] = evaluators[i].evaluate(input, rows);
        }
        return values;
    }
}
