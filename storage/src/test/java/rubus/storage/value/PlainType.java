package rubus.storage.value;

import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Just enough of `bigint` and `text` for tests of storage.
public enum PlainType implements ValueType {
    INTEGER,
    TEXT;

    @Override
    public StoredForm storedForm() {
        return this == INTEGER ? StoredForm.SIGNED : StoredForm.VARIABLE;
    }

    @Override
    public int length() {
        return this == INTEGER ? Long.BYTES : VARIABLE_LENGTH;
    }

    @Override
    public int alignment() {
        return this == INTEGER ? Long.BYTES : Integer.BYTES;
    }

    @Override
    public void writeKey(Vector values, int row, BytesBuilder key) {
        if (values instanceof LongVector longs) {
            Keys.writeInteger(longs.get(row), key);
        } else {
            Keys.writeBytes(((BytesVector) values).get(row), key);
        }
    }

    @Override
    public KeyForm keyForm() {
        return this == INTEGER ? KeyForm.INTEGER : KeyForm.BYTES;
    }

    @Override
    public int hash(Vector values, int row) {
        return values instanceof LongVector longs
                ? PostgresHash.ofLong(longs.get(row))
                : PostgresHash.ofBytes(((BytesVector) values).get(row));
    }
}
