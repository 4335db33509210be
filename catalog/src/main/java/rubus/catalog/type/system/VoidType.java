package rubus.catalog.type.system;

import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.value.KeyForm;
import rubus.storage.value.Keys;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// `void`: the result of a function that has none. Both of its forms are empty.
public final class VoidType extends DataType {
    public VoidType(TypeName name) {
        super(name, StoredForm.SIGNED, Integer.BYTES, Integer.BYTES);
    }

    @Override
    public void parse(Bytes text, int typmod, Vector out, int row, TypeContext context) {
        ((LongVector) out).set(row, 0);
    }

    @Override
    public void print(Vector values, int row, BytesBuilder out, TypeContext context) {}

    @Override
    public void receive(Bytes data, int typmod, Vector out, int row, TypeContext context) {
        parse(data, typmod, out, row, context);
    }

    @Override
    public void send(Vector values, int row, BytesBuilder out, TypeContext context) {}

    @Override
    public int compare(Vector left, int leftRow, Vector right, int rightRow) {
        return 0;
    }

    @Override
    public void writeKey(Vector values, int row, BytesBuilder key) {
        Keys.writeInteger(0, key);
    }

    @Override
    public KeyForm keyForm() {
        return KeyForm.INTEGER;
    }

    @Override
    public int hash(Vector values, int row) {
        return 0;
    }

    @Override
    public boolean isOrderable() {
        return false;
    }

    @Override
    public boolean hasEquality() {
        return false;
    }
}
