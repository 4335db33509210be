package rubus.storage.value;

import rubus.storage.vector.Representation;

/// How a value's bytes on disk relate to its form in a vector. Integers are little-endian.
public enum StoredForm {
    /// One, two, four or eight bytes, sign-extended. A `float8` is stored this way too, as its bits.
    SIGNED(Representation.LONG),
    /// One or four bytes, zero-extended.
    UNSIGNED(Representation.LONG),
    /// The four bytes of a float, which the vector holds widened to a double.
    FLOAT(Representation.LONG),
    /// Three 16-bit words: the block's high and low halves, then the line pointer's number.
    TID(Representation.LONG),
    /// Text padded with zero bytes to the type's length; the vector holds it without them.
    PADDED(Representation.BYTES),
    /// Exactly the type's length in bytes.
    FIXED(Representation.BYTES),
    /// A length header and then the bytes.
    VARIABLE(Representation.BYTES),
    /// A length header and then PostgreSQL's base-10000 digits.
    NUMERIC(Representation.DECIMAL);

    private final Representation representation;

    StoredForm(Representation representation) {
        this.representation = representation;
    }

    public Representation representation() {
        return representation;
    }
}
