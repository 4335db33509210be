package rubus.catalog.type.builtin;

import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.value.KeyForm;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

final class Pending extends DataType {
    Pending(TypeName name, StoredForm form, int length, int alignment) {
        super(name, form, length, alignment);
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
