package rubus.executor.operator;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Scope;
import rubus.executor.expression.SingleRow;
import rubus.executor.logical.LogicalPlan;
import rubus.storage.vector.Batch;

/// The rows of a VALUES list.
final class ValuesSource implements Source {
    private final List<Evaluator[]> rows;
    private final List<Batch> constants;
    private final Batch output;
    private final SingleRow singleRow = new SingleRow();
    private int next;

    ValuesSource(LogicalPlan.Values values, Scope scope) {
        ExpressionCompiler compiler = Layout.EMPTY.compiler(scope);
        rows = values.rows().stream().map(compiler::compile).toList();
        constants = values.constants();
        output = new Layout(values.outputs()).newBatch();
    }

    @Override
    public void open() {
        next = 0;
    }

    @Override
    public @Nullable Batch next() {
        if (next >= rows.size()) {
            return next - rows.size() < constants.size()
                    ? constants.get(next++ - rows.size()).shallowCopy()
                    : null;
        }
        output.clear();
        while (next < rows.size() && output.size() < Batch.MAX_ROWS) {
            Evaluator[] cells = rows.get(next++);
            int row = output.addRow();
            for (int column = 0; column < cells.length; column++) {
                output.column(column).refer(row, singleRow.evaluate(cells[column]), 0);
            }
        }
        return output;
    }
}
