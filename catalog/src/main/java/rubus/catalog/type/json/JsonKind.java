package rubus.catalog.type.json;

import java.util.Locale;

/// What a JSON value is.
public enum JsonKind {
    NULL,
    STRING,
    NUMBER,
    BOOLEAN,
    ARRAY,
    OBJECT;

    public boolean isScalar() {
        return this != ARRAY && this != OBJECT;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
