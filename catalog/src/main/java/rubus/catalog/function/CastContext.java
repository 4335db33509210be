package rubus.catalog.function;

/// Where a cast may be applied. Each context allows the casts of those before it.
public enum CastContext {
    IMPLICIT('i'),
    ASSIGNMENT('a'),
    EXPLICIT('e');

    private final char code;

    CastContext(char code) {
        this.code = code;
    }

    /// The letter in `pg_cast.castcontext`.
    public char code() {
        return code;
    }

    public boolean allows(Cast cast) {
        return cast.context().compareTo(this) <= 0;
    }
}
