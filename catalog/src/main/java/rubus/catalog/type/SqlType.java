package rubus.catalog.type;

import java.util.Objects;

/// A type together with its modifiers.
public record SqlType(DataType type, int typmod) {
    public static SqlType of(DataType type) {
        return new SqlType(type, DataType.NO_TYPMOD);
    }

    /// This type, or if it is a domain, the one at the bottom of it.
    public SqlType base() {
        return Objects.requireNonNullElse(type.domainBase(), this);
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
