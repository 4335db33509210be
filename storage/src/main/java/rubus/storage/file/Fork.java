package rubus.storage.file;

/// One of the files that together store a relation.
public enum Fork {
    MAIN("main", ""),
    /// Not logged: a damaged page of this fork reads as zeros.
    FREE_SPACE("fsm", "_fsm"),
    VISIBILITY("vm", "_vm");

    private final String label;
    private final String suffix;

    Fork(String label, String suffix) {
        this.label = label;
        this.suffix = suffix;
    }

    /// The name that SQL functions know the fork by.
    public String label() {
        return label;
    }

    String suffix() {
        return suffix;
    }
}
