package rubus.catalog.function;

/// What a function's result depends on besides its arguments, with the letters of `pg_proc.provolatile`.
public enum Volatility {
    /// Nothing.
    IMMUTABLE('i'),
    /// Settings, the catalog or the snapshot, none of which changes during a statement. Any thread may call it.
    STABLE('s'),
    /// Anything, and it may have effects. It is called once for each row, in order, on the session's thread.
    VOLATILE('v');

    private final char code;

    Volatility(char code) {
        this.code = code;
    }

    public char code() {
        return code;
    }
}
