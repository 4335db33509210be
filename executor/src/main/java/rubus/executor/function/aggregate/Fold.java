package rubus.executor.function.aggregate;

import java.util.function.BiFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.storage.vector.Vector;

/// An aggregate that combines its values two at a time, by an associative operation. NULLs are passed over.
public final class Fold implements GroupState<Fold> {
    private static final long OVERHEAD_BYTES = 160;

    private final DataType type;
    private final BiFunction<AnyValue, AnyValue, Object> operation;
    private AnyValue total;

    /// The operation gives an object that [JavaValues] knows, and that shares no memory with its operands.
    public Fold(DataType type, BiFunction<AnyValue, AnyValue, Object> operation) {
        this.type = type;
        this.operation = operation;
        this.total = AnyValue.of(type, null);
    }

    @Override
    public void add(Vector[] arguments, int row) {
        take(new AnyValue(type, arguments[0], row));
    }

    @Override
    public void merge(Fold other) {
        take(other.total);
    }

    private void take(AnyValue value) {
        if (total.isNull()) {
            total.vector().reset(1);
            total.vector().copy(0, value.vector(), value.row());
        } else if (!value.isNull()) {
            total = AnyValue.of(type, operation.apply(total, value));
        }
    }

    @Override
    public Object result() {
        return total;
    }

    @Override
    public long retainedBytes() {
        return OVERHEAD_BYTES + total.vector().retainedBytes();
    }
}
