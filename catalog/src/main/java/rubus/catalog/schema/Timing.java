package rubus.catalog.schema;

/// Whether the checks of a constraint may wait for the commit, and whether they do unless `SET CONSTRAINTS` says
/// otherwise.
public enum Timing {
    NOT_DEFERRABLE,
    INITIALLY_IMMEDIATE,
    INITIALLY_DEFERRED;

    public static Timing of(boolean deferrable, boolean deferred) {
        return deferred ? INITIALLY_DEFERRED : deferrable ? INITIALLY_IMMEDIATE : NOT_DEFERRABLE;
    }

    public boolean isDeferrable() {
        return this != NOT_DEFERRABLE;
    }

    /// The end of a constraint's definition.
    public String clauses() {
        return (isDeferrable() ? " DEFERRABLE" : "") + (this == INITIALLY_DEFERRED ? " INITIALLY DEFERRED" : "");
    }
}
