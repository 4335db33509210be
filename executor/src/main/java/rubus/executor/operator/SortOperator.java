package rubus.executor.operator;

import org.jspecify.annotations.Nullable;
import rubus.executor.expression.Scope;
import rubus.executor.plan.Operation;
import rubus.storage.vector.Batch;

/// Takes in every row and gives them out in order.
final class SortOperator implements Operator {
    private final RowSorter rows;
    private final @Nullable LimitBounds bound;
    private final TopFilter top;
    private final NodeProfile profile;
    private boolean finished;

    SortOperator(
            Operation.Sort sort,
            TopFilter top,
            Layout input,
            Layout output,
            Scope scope,
            StatementState state,
            NodeProfile profile) {
        this.rows = new RowSorter(output.variables(), sort.keys(), input.compiler(scope), state);
        this.bound = sort.bound() == null ? null : new LimitBounds(sort.bound(), scope);
        this.top = top;
        this.profile = profile;
    }

    @Override
    public void open() {
        finished = false;
        rows.open(bound == null ? LimitBounds.UNLIMITED : bound.reach());
    }

    @Override
    public void push(Batch input) {
        rows.add(input);
        top.set(rows.sorter().cutoff());
    }

    @Override
    public void finish() {
        finished = true;
        profile.recordSpace(rows.sorter().retainedBytes(), rows.sorter().spilledBytes());
    }

    @Override
    public @Nullable Batch poll() {
        return finished ? rows.sorter().next() : null;
    }

    @Override
    public void close() {
        top.set(null);
        rows.close();
    }
}
