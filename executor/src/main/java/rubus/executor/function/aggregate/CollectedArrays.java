package rubus.executor.function.aggregate;

import static rubus.storage.error.SqlState.ARRAY_ELEMENT_ERROR;
import static rubus.storage.error.SqlState.NULL_VALUE_NOT_ALLOWED;

import org.jspecify.annotations.Nullable;
import rubus.catalog.type.ArrayBuilder;
import rubus.catalog.type.ArrayShape;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.storage.error.SqlException;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// `array_agg` of arrays, which must have one shape and gain a dimension.
final class CollectedArrays implements GroupState<CollectedArrays> {
    private final DataType elementType;
    private final ArrayBuilder elements;
    private ArrayShape shape = ArrayShape.EMPTY;

    CollectedArrays(DataType elementType) {
        this.elementType = elementType;
        this.elements = new ArrayBuilder(elementType);
    }

    @Override
    public void add(Vector[] arguments, int row) {
        if (arguments[0].isNull(row)) {
            throw new SqlException(NULL_VALUE_NOT_ALLOWED, "cannot accumulate null arrays");
        }
        ArrayValue array = new ArrayValue(elementType, ((BytesVector) arguments[0]).get(row));
        if (array.size() == 0 && elements.size() == 0) {
            throw new SqlException(ARRAY_ELEMENT_ERROR, "cannot accumulate empty arrays");
        }
        append(array, array.shape());
    }

    @Override
    public void merge(CollectedArrays other) {
        if (other.elements.size() > 0) {
            append(other.elements.build(), other.shape);
        }
    }

    private void append(ArrayValue more, ArrayShape theirShape) {
        if (elements.size() > 0 && !shape.equals(theirShape)) {
            throw new SqlException(ARRAY_ELEMENT_ERROR, "cannot accumulate arrays of different dimensionality");
        }
        shape = theirShape;
        elements.addAll(more);
    }

    @Override
    public @Nullable Object result() {
        return elements.size() == 0 ? null : elements.build(shape.stacked(elements.size() / shape.size()));
    }

    @Override
    public long retainedBytes() {
        return elements.retainedBytes();
    }
}
