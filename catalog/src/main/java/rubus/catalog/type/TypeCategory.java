package rubus.catalog.type;

/// The families of types that overload resolution tells apart, with their letters in `pg_type.typcategory`.
public enum TypeCategory {
    ARRAY('A'),
    BOOLEAN('B'),
    COMPOSITE('C'),
    DATETIME('D'),
    ENUM('E'),
    NETWORK('I'),
    NUMERIC('N'),
    PSEUDO('P'),
    STRING('S'),
    TIMESPAN('T'),
    USER('U'),
    BIT_STRING('V'),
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
