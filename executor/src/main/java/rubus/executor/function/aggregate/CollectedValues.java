package rubus.executor.function.aggregate;

import org.jspecify.annotations.Nullable;
import rubus.catalog.type.ArrayBuilder;
import rubus.catalog.type.DataType;
import rubus.storage.vector.Vector;

/// `array_agg` of values, NULLs included.
final class CollectedValues implements GroupState<CollectedValues> {
    private final ArrayBuilder elements;

    CollectedValues(DataType elementType) {
        this.elements = new ArrayBuilder(elementType);
    }

    @Override
    public void add(Vector[] arguments, int row) {
        elements.add(arguments[0], row);
    }

    @Override
    public void merge(CollectedValues other) {
        elements.addAll(other.elements.build());
    }

    @Override
    public @Nullable Object result() {
        return elements.size() == 0 ? null : elements.build();
    }

    @Override
    public long retainedBytes() {
        return elements.retainedBytes();
    }
}
