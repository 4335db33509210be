package rubus.executor.operator;

import java.util.List;
import rubus.executor.expression.Projection;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Expression;
import rubus.storage.vector.Batch;

/// Computes each output column from the input's.
final class ProjectOperator extends Transform {
    private final Projection projection;

    ProjectOperator(List<? extends Expression> outputs, Layout input, Scope scope) {
        projection = new Projection(input.compiler(scope), outputs);
    }

    @Override
    Batch apply(Batch input) {
        return projection.apply(input);
    }
}
