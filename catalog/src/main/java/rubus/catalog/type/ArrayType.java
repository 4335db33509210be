package rubus.catalog.type;

import java.util.List;
import rubus.storage.value.KeyForm;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// The type of arrays of some element type.
public class ArrayType extends DataType {
    private final DataType element;

    protected ArrayType(TypeName name, DataType element) {
        super(name, StoredForm.VARIABLE, VARIABLE_LENGTH, Math.max(Integer.BYTES, element.alignment()));
        this.element = element;
    }

    static TypeName nameFor(TypeName element) {
        return TypeName.of(element.arrayOid(), "_" + element.name(), 0, TypeCategory.ARRAY)
                .displayedAs(element.displayName() + "[]");
    }

    @Override
    public final DataType elementType() {
        return element;
    }

    public ArrayValue valueOf(List<?> elements) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void parse(Bytes text, int typmod, Vector out, int row, TypeContext context) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void print(Vector values, int row, BytesBuilder out, TypeContext context) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void receive(Bytes data, int typmod, Vector out, int row, TypeContext context) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void send(Vector values, int row, BytesBuilder out, TypeContext context) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int compare(Vector left, int leftRow, Vector right, int rightRow) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void writeKey(Vector values, int row, BytesBuilder key) {
        throw new UnsupportedOperationException();
    }

    @Override
    public KeyForm keyForm() {
        return KeyForm.OPAQUE;
    }

    @Override
    public int hash(Vector values, int row) {
        throw new UnsupportedOperationException();
    }
}
