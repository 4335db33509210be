package rubus.catalog.type;

import rubus.storage.vector.Bytes;
import rubus.storage.vector.Vector;

/// A view of an array.
public record ArrayValue(DataType elementType, @Override Bytes bytes) implements Encoded {
    /// An array of the first `shape.size()` rows of `elements`, the last subscript varying fastest.
    public static ArrayValue of(DataType elementType, Vector elements, ArrayShape shape) {
        throw new UnsupportedOperationException();
    }

    public ArrayShape shape() {
        throw new UnsupportedOperationException();
    }

    /// The number of elements.
    public int size() {
        throw new UnsupportedOperationException();
    }

    /// The elements, in the first [#size] rows of a new vector that may share the array's bytes.
    public Vector elements() {
        throw new UnsupportedOperationException();
    }

    /// Like [#elements], but resets and fills `out`. Returns the number of elements.
    public int readElements(Vector out) {
        throw new UnsupportedOperationException();
    }

    /// The element at a position counted from 0, whatever the bounds.
    public AnyValue element(int position) {
        throw new UnsupportedOperationException();
    }
}
