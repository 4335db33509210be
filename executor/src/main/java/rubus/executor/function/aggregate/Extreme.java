package rubus.executor.function.aggregate;

import rubus.catalog.function.Comparison;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.storage.vector.Vector;

/// `min` or `max` by a type's own order.
final class Extreme implements GroupState<Extreme> {
    private static final int OVERHEAD_BYTES = 160;

    private final DataType type;
    private final Comparison replaces;
    private final Vector best;

    /// @param replaces how a value must compare with the best so far to take its place
    Extreme(DataType type, Comparison replaces) {
        this.type = type;
        this.replaces = replaces;
        this.best = type.newVector();
        best.setNull(0);
    }

    @Override
    public void add(Vector[] arguments, int row) {
        offer(arguments[0], row);
    }

    @Override
    public void merge(Extreme other) {
        offer(other.best, 0);
    }

    private void offer(Vector values, int row) {
        if (!values.isNull(row) && (best.isNull(0) || replaces.holds(type.compare(values, row, best, 0)))) {
            best.reset(1);
            best.copy(0, values, row);
        }
    }

    @Override
    public Object result() {
        return new AnyValue(type, best, 0);
    }

    @Override
    public long retainedBytes() {
        return OVERHEAD_BYTES + best.retainedBytes();
    }
}
