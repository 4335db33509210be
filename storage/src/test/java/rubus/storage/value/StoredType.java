package rubus.storage.value;

import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Any stored form, for tests of the bytes. Only integers and text have keys, and nothing is hashed.
public record StoredType(StoredForm storedForm, int length, int alignment) implements ValueType {
    public static final StoredType INT4 = new StoredType(StoredForm.SIGNED, 4, 4);
    public static final StoredType OID = new StoredType(StoredForm.UNSIGNED, 4, 4);
    public static final StoredType TEXT = new StoredType(StoredForm.VARIABLE, VARIABLE_LENGTH, 4);
    public static final StoredType NUMERIC = new StoredType(StoredForm.NUMERIC, VARIABLE_LENGTH, 4);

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
        return KeyForm.OPAQUE;
    }

    @Override
    public int hash(Vector values, int row) {
        return 0;
    }
}
