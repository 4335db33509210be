package rubus.storage.value;

/// What a type's key is made of, where that is simple enough to be undone or bypassed.
public enum KeyForm {
    /// [Keys#writeInteger] of the vector's long, so two values are equal exactly when their longs are.
    INTEGER,
    /// [Keys#writeBytes] of the vector's bytes, so two values are equal exactly when their bytes are.
    BYTES,
    /// Anything else. Such a key may lose something: a display scale, padding, the sign of zero.
    OPAQUE
}
