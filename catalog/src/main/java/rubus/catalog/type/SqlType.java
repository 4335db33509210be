package rubus.catalog.type;

/// A type together with its modifiers.
public record SqlType(DataType type, int typmod) {
    public static SqlType of(DataType type) {
        return new SqlType(type, DataType.NO_TYPMOD);
    }

    public boolean hasTypmod() {
        return typmod >= 0;
    }

    /// The name that `format_type` gives.
    public String displayName() {
        return type.displayName(typmod);
    }

    @Override
    public String toString() {
        return displayName();
    }
}
