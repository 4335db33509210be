package rubus.catalog.type;

/// The families of types that overload resolution tells apart, with their letters in `pg_type.typcategory`.
public enum TypeCategory {
    ARRAY('A'),
    BOOLEAN('B'),
    COMPOSITE('C'),
    DATETIME('D'),
    NUMERIC('N'),
    PSEUDO('P'),
    STRING('S'),
    TIMESPAN('T'),
    USER('U'),
    UNKNOWN('X'),
    INTERNAL('Z');

    private final char code;

    TypeCategory(char code) {
        this.code = code;
    }

    public char code() {
        return code;
    }
}
