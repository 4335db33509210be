package rubus.executor.operator;

import java.util.List;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Expression;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// Keeps the rows for which a condition is true.
final class FilterOperator extends Transform {
    private final Evaluator condition;
    private final RowPicker picker;
    private final Selection all = new Selection();
    private final Selection passed = new Selection();

    FilterOperator(Expression condition, Layout input, Layout output, Scope scope) {
        this.condition = input.compiler(scope).forAllOf(List.of(condition)).compile(condition);
        this.picker = new RowPicker(input, output);
    }

    @Override
    Batch apply(Batch input) {
        all.selectFirst(input.size());
        condition.select(input, all, passed);
        return picker.pick(input, passed);
    }
}
