package rubus.catalog.type;

import rubus.storage.value.KeyForm;
import rubus.storage.value.Keys;
import rubus.storage.value.PostgresHash;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// A type that is held as a long and ordered as that long is. Its binary form is the stored integer in network order.
public abstract class LongType extends DataType {
    protected LongType(TypeName name, StoredForm storedForm, int length) {
        super(name, storedForm, length, Integer.lowestOneBit(length));
    }

    /// Reads the text form.
    protected abstract long parse(Bytes text, int typmod, TypeContext context);

    /// Appends the text form.
    protected abstract void print(long value, BytesBuilder out, TypeContext context);

    /// Checks or adjusts a value that arrived in binary form.
    protected long received(long value, int typmod) {
        return value;
    }

    @Override
    public final void parse(Bytes text, int typmod, Vector out, int row, TypeContext context) {
        ((LongVector) out).set(row, parse(text, typmod, context));
    }

    @Override
    public final void print(Vector values, int row, BytesBuilder out, TypeContext context) {
        print(((LongVector) values).get(row), out, context);
    }

    @Override
    public final void receive(Bytes data, int typmod, Vector out, int row, TypeContext context) {
        BinaryReader reader = new BinaryReader(data);
        long value = reader.readUnsigned(length());
        reader.expectEnd();
        int unused = storedForm() == StoredForm.SIGNED ? Long.SIZE - Byte.SIZE * length() : 0;
        ((LongVector) out).set(row, received(value << unused >> unused, typmod));
    }

    @Override
    public final void send(Vector values, int row, BytesBuilder out, TypeContext context) {
        int start = out.length();
        out.appendLong(((LongVector) values).get(row) << (Long.SIZE - Byte.SIZE * length()));
        out.truncate(start + length());
    }

    @Override
    public final int compare(Vector left, int leftRow, Vector right, int rightRow) {
        return Long.compare(rank(((LongVector) left).get(leftRow)), rank(((LongVector) right).get(rightRow)));
    }

    @Override
    public final void writeKey(Vector values, int row, BytesBuilder key) {
        Keys.writeInteger(rank(((LongVector) values).get(row)), key);
    }

    /// The signed number that a value sorts as. A type that overrides this has an opaque [#keyForm].
    protected long rank(long value) {
        return value;
    }

    @Override
    public KeyForm keyForm() {
        return KeyForm.INTEGER;
    }

    @Override
    public int hash(Vector values, int row) {
        long value = ((LongVector) values).get(row);
        return length() == Long.BYTES ? PostgresHash.ofLong(value) : PostgresHash.ofInt((int) value);
    }
}
