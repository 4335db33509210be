package rubus.executor.operator;

import java.util.Set;
import rubus.executor.expression.Scope;
import rubus.executor.expression.Slot;
import rubus.executor.logical.Variable;
import rubus.storage.vector.Batch;

/// The slots through which an inner pipeline sees the current outer row.
final class Correlation {
    private final Scope scope;
    private final int[] columns;
    private final Slot[] slots;

    /// @param read what the inner pipeline reads; variables that the outer rows lack are already in `enclosing`
    Correlation(Layout outer, Set<Variable> read, Scope enclosing) {
        Layout bound = outer.keeping(read);
        scope = enclosing.with(bound.variables());
        columns = outer.indexesOf(bound);
        slots = bound.variables().stream().map(scope::slot).toArray(Slot[]::new);
    }

    /// The scope in which to build the inner pipeline.
    Scope scope() {
        return scope;
    }

    void bind(Batch outer, int row) {
        for (int i = 0; i < slots.length; i++) {
            slots[i].bind(outer.column(columns[i]), row);
        }
    }
}
