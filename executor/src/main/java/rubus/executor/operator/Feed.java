package rubus.executor.operator;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;
import rubus.storage.vector.Batch;

/// A source that is handed its batches. Between them its pipeline waits, and does not end.
final class Feed implements Source {
    private final Layout layout;
    private @Nullable Batch offered;
    private boolean ended;

    Feed(LogicalPlan origin, Set<Variable> needed) {
        layout = new Layout(needed.stream()
                .filter(variable -> Plans.defines(origin, variable))
                .toList());
    }

    Layout layout() {
        return layout;
    }

    void offer(Batch rows) {
        offered = rows;
    }

    void end() {
        ended = true;
    }

    @Override
    public void open() {
        offered = null;
        ended = false;
    }

    @Override
    public @Nullable Batch next() {
        Batch rows = offered;
        offered = null;
        return rows;
    }

    @Override
    public boolean isWaiting() {
        return !ended;
    }
}
