package rubus.catalog.type;

import rubus.storage.value.KeyForm;
import rubus.storage.value.Keys;
import rubus.storage.value.PostgresHash;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// A type that is held as bytes. Unless a subclass says otherwise, values are ordered and hashed as those bytes are.
public abstract class BytesType extends DataType {
    /// Opens the key of a value that has parts.
    protected static final int KEY_START = 0x80;
    /// Closes such a key. It sorts before the key of any further part, NULL included.
    protected static final int KEY_END = 0x00;

    /// A type whose values vary in length.
    protected BytesType(TypeName name, int alignment) {
        this(name, StoredForm.VARIABLE, VARIABLE_LENGTH, alignment);
    }

    protected BytesType(TypeName name, StoredForm storedForm, int length, int alignment) {
        super(name, storedForm, length, alignment);
    }

    /// Reads the text form. The result may share the text's bytes.
    protected abstract Bytes parse(Bytes text, int typmod, TypeContext context);

    protected abstract void print(Bytes value, BytesBuilder out, TypeContext context);

    /// Reads the binary form. The result may share the data's bytes.
    protected abstract Bytes receive(Bytes data, int typmod, TypeContext context);

    protected abstract void send(Bytes value, BytesBuilder out, TypeContext context);

    @Override
    public final void parse(Bytes text, int typmod, Vector out, int row, TypeContext context) {
        ((BytesVector) out).set(row, parse(text, typmod, context));
    }

    @Override
    public final void parseRows(BytesVector texts, int from, int to, int typmod, Vector out, TypeContext context) {
        for (int row = from; row < to; row++) {
            ((BytesVector) out).refer(row, parse(texts.get(row), typmod, context));
        }
    }

    @Override
    public final void print(Vector values, int row, BytesBuilder out, TypeContext context) {
        print(((BytesVector) values).get(row), out, context);
    }

    @Override
    public final void receive(Bytes data, int typmod, Vector out, int row, TypeContext context) {
        ((BytesVector) out).set(row, receive(data, typmod, context));
    }

    @Override
    public final void send(Vector values, int row, BytesBuilder out, TypeContext context) {
        send(((BytesVector) values).get(row), out, context);
    }

    @Override
    public int compare(Vector left, int leftRow, Vector right, int rightRow) {
        return significant(((BytesVector) left).get(leftRow))
                .compareTo(significant(((BytesVector) right).get(rightRow)));
    }

    @Override
    public void writeKey(Vector values, int row, BytesBuilder key) {
        Keys.writeBytes(significant(((BytesVector) values).get(row)), key);
    }

    @Override
    public int hash(Vector values, int row) {
        return PostgresHash.ofBytes(significant(((BytesVector) values).get(row)));
    }

    /// The part of a value that is compared. A type that overrides this has an opaque [#keyForm].
    protected Bytes significant(Bytes value) {
        return value;
    }

    @Override
    public KeyForm keyForm() {
        return KeyForm.BYTES;
    }
}
