package rubus.storage.value;

import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Vector;

/// The operations that storage needs from a type. None of them is called on a NULL.
public interface ValueType {
    /// The [#length] of a type whose values vary in length.
    int VARIABLE_LENGTH = -1;

    StoredForm storedForm();

    /// The stored length in bytes, or [#VARIABLE_LENGTH].
    int length();

    /// 1, 2, 4 or 8.
    int alignment();

    /// Appends the value's key, built with [Keys]. Equal values have equal keys, keys compare as their values do, no
    /// key is a prefix of another, and the first byte is neither 0x00 nor 0xFF, which stand for NULL.
    void writeKey(Vector values, int row, BytesBuilder key);

    /// How [Keys] can turn a key back into the very value that it was made from.
    KeyForm keyForm();

    /// PostgreSQL's hash of the value, which decides a row's segment.
    int hash(Vector values, int row);

    default Representation representation() {
        return storedForm().representation();
    }

    default Vector newVector() {
        return representation().newVector();
    }
}
