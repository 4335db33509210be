package rubus.storage.table;

/// The four row locks, from the weakest to the strongest.
public enum RowLockMode {
    KEY_SHARE,
    SHARE,
    NO_KEY_UPDATE,
    UPDATE;

    public boolean conflictsWith(RowLockMode other) {
        return switch (this) {
            case KEY_SHARE -> other == UPDATE;
            case SHARE -> other == UPDATE || other == NO_KEY_UPDATE;
            case NO_KEY_UPDATE -> other != KEY_SHARE;
            case UPDATE -> true;
        };
    }
}
