package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.Projection;
import rubus.executor.expression.Scope;
import rubus.executor.expression.SingleRow;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;
import rubus.executor.logical.WindowCall;
import rubus.executor.window.WindowEvaluation;
import rubus.storage.vector.Batch;

/// Adds the results of window functions to rows that come in the window's order.
final class WindowOperator implements Operator {
    private final LogicalPlan.Window window;
    private final List<WindowCall> calls;
    private final int keptColumns;
    private final List<Expression> stored;
    private final Projection storedValues;
    private final Projection keyValues;
    private final Map<Expression, Evaluator> offsets = new HashMap<>();
    private final Layout layout;
    private final Batch output;
    private final StatementState state;
    private @Nullable WindowEvaluation evaluation;

    WindowOperator(LogicalPlan.Window window, Layout input, Set<Variable> needed, Scope scope, StatementState state) {
        Layout kept = input.keeping(needed);
        this.window = window;
        this.state = state;
        calls = window.calls().stream()
                .filter(call -> needed.contains(call.output()))
                .toList();
        keptColumns = kept.width();
        Set<Expression> columns = new LinkedHashSet<>(kept.variables());
        for (WindowCall call : calls) {
            columns.addAll(WindowEvaluation.columnsReadBy(call, window));
            for (WindowCall.Bound bound :
                    List.of(call.frame().start(), call.frame().end())) {
                if (bound.offset() != null) {
                    offsets.computeIfAbsent(bound.offset(), Layout.EMPTY.compiler(scope)::compile);
                }
            }
        }
        stored = List.copyOf(columns);
        storedValues = new Projection(input.compiler(scope), stored);
        keyValues = new Projection(
                input.compiler(scope),
                window.keys().stream().map(LogicalPlan.SortKey::value).toList());
        layout = kept.plus(calls.stream().map(WindowCall::output).toList());
        output = layout.newBatch();
    }

    Layout layout() {
        return layout;
    }

    @Override
    public void open() {
        close();
        evaluation = new WindowEvaluation(
                window,
                calls,
                stored,
                offset -> new SingleRow().evaluate(requireNonNull(offsets.get(offset))),
                state.context(),
                state.workspace());
    }

    @Override
    public void push(Batch input) {
        requireNonNull(evaluation).add(storedValues.apply(input), keyValues.apply(input));
    }

    @Override
    public void finish() {
        requireNonNull(evaluation).finish();
    }

    @Override
    public @Nullable Batch poll() {
        Batch rows = requireNonNull(evaluation).nextPage();
        if (rows == null) {
            return null;
        }
        for (int column = 0; column < keptColumns; column++) {
            output.setColumn(column, rows.column(column));
        }
        for (int call = 0; call < calls.size(); call++) {
            evaluation.evaluate(call, output.column(keptColumns + call));
        }
        output.setSize(rows.size());
        return output;
    }

    @Override
    public void close() {
        if (evaluation != null) {
            evaluation.close();
            evaluation = null;
        }
    }
}
