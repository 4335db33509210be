package rubus.storage.vector;

/// How the values of a type are held in memory.
public enum Representation {
    /// Booleans as 0 and 1, integers, dates, timestamps, row addresses, and both floats as the bits of a double.
    LONG,
    /// UTF-8 text, and everything else in its stored form without the length header.
    BYTES,
    /// `numeric`.
    DECIMAL;

    public Vector newVector() {
        return switch (this) {
            case LONG -> new LongVector();
            case BYTES -> new BytesVector();
            case DECIMAL -> new DecimalVector();
        };
    }
}
