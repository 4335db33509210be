package rubus.executor.function.aggregate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Accumulator;
import rubus.catalog.function.RunAccumulator;
import rubus.catalog.type.DataType;
import rubus.catalog.type.JavaValues;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// An accumulator with an object for each group.
public final class StateAccumulator<S extends GroupState<S>> implements RunAccumulator {
    private final DataType resultType;
    private final Supplier<S> factory;
    private final List<S> states = new ArrayList<>();
    private long retainedBytes;

    public StateAccumulator(DataType resultType, Supplier<S> factory) {
        this.resultType = resultType;
        this.factory = factory;
    }

    @Override
    public void ensureGroups(int count) {
        while (states.size() < count) {
            states.add(factory.get());
            retainedBytes += states.getLast().retainedBytes();
        }
    }

    @Override
    public void add(int @Nullable [] groups, Vector[] arguments, Selection rows) {
        if (groups == null) {
            addRun(0, arguments, rows);
            return;
        }
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.row(i);
            S state = states.get(groups[row]);
            long before = state.retainedBytes();
            state.add(arguments, row);
            retainedBytes += state.retainedBytes() - before;
        }
    }

    @Override
    public void addRun(int group, Vector[] arguments, Selection rows) {
        S state = states.get(group);
        long before = state.retainedBytes();
        state.addAll(arguments, rows);
        retainedBytes += state.retainedBytes() - before;
    }

    @Override
    public void merge(Accumulator other, int[] groups, int count) {
        @SuppressWarnings("unchecked") // Accumulators of one call have states of one class.
        List<S> others = ((StateAccumulator<S>) other).states;
        for (int group = 0; group < count; group++) {
            if (groups[group] < 0) {
                continue;
            }
            S state = states.get(groups[group]);
            long before = state.retainedBytes();
            state.merge(others.get(group));
            retainedBytes += state.retainedBytes() - before;
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        for (int row = 0; row < count; row++) {
            JavaValues.write(states.get(firstGroup + row).result(), resultType, out, row);
        }
    }

    @Override
    public void reset() {
        states.clear();
        retainedBytes = 0;
    }

    @Override
    public long retainedBytes() {
        return retainedBytes;
    }
}
