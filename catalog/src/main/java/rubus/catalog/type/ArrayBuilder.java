package rubus.catalog.type;

import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Vector;

/// Collects the elements of an array. It copies what it is given.
public final class ArrayBuilder {
    private final DataType elementType;
    private final Vector elements;
    private int size;

    public ArrayBuilder(DataType elementType) {
        this.elementType = elementType;
        this.elements = elementType.newVector();
    }

    public int size() {
        return size;
    }

    /// Adds a row of a vector, NULL or not.
    public void add(Vector values, int row) {
        elements.copy(nextRow(), values, row);
    }

    public void add(AnyValue value) {
        add(value.vector(), value.row());
    }

    /// Adds any of the objects that [JavaValues] knows. Its bytes must not change until the array is built.
    public void addObject(@Nullable Object value) {
        JavaValues.write(value, elementType, elements, nextRow());
    }

    public void addAll(ArrayValue array) {
        Vector values = elementType.newVector();
        int count = array.readElements(values);
        for (int row = 0; row < count; row++) {
            add(values, row);
        }
    }

    /// The memory that the builder holds on to.
    public long retainedBytes() {
        return elements.retainedBytes();
    }

    void addNull(TypeContext context) {
        elementType.acceptNull(elements, nextRow(), context);
    }

    void addText(Bytes text, int typmod, TypeContext context) {
        elementType.parse(text, typmod, elements, nextRow(), context);
    }

    void addBinary(Bytes data, int typmod, TypeContext context) {
        elementType.receive(data, typmod, elements, nextRow(), context);
    }

    /// An array of one dimension, numbered from 1.
    public ArrayValue build() {
        return build(ArrayShape.of(size));
    }

    /// An array of the given shape, which must have room for exactly the elements added.
    public ArrayValue build(ArrayShape shape) {
        return ArrayValue.of(elementType, elements, shape);
    }

    private int nextRow() {
        if (size == ArrayShape.MAX_ELEMENTS) {
            throw ArrayShape.tooLarge();
        }
        elements.reserve(size + 1);
        return size++;
    }
}
