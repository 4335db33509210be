package rubus.storage.lock;

/// PostgreSQL's eight lock modes, from the weakest to the strongest.
public enum LockMode {
    ACCESS_SHARE("AccessShareLock", ".......X"),
    ROW_SHARE("RowShareLock", "......XX"),
    ROW_EXCLUSIVE("RowExclusiveLock", "....XXXX"),
    SHARE_UPDATE_EXCLUSIVE("ShareUpdateExclusiveLock", "...XXXXX"),
    SHARE("ShareLock", "..XX.XXX"),
    SHARE_ROW_EXCLUSIVE("ShareRowExclusiveLock", "..XXXXXX"),
    EXCLUSIVE("ExclusiveLock", ".XXXXXXX"),
    ACCESS_EXCLUSIVE("AccessExclusiveLock", "XXXXXXXX");

    private final String label;
    private final int conflicts;

    LockMode(String label, String conflictRow) {
        this.label = label;
        int mask = 0;
        for (int mode = 0; mode < conflictRow.length(); mode++) {
            mask |= conflictRow.charAt(mode) == 'X' ? 1 << mode : 0;
        }
        this.conflicts = mask;
    }

    /// The name in `pg_locks` and in messages.
    public String label() {
        return label;
    }

    public boolean conflictsWith(LockMode other) {
        return conflictsWithAny(other.bit());
    }

    boolean conflictsWithAny(int modes) {
        return (conflicts & modes) != 0;
    }

    /// This mode's member of a set of modes that is kept in an int.
    @SuppressWarnings("EnumOrdinal")
    int bit() {
        return 1 << ordinal();
    }

    /// The modes of ordinary reads and writes, which never conflict with one another.
    boolean isWeak() {
        return compareTo(ROW_EXCLUSIVE) <= 0;
    }

    /// The modes that conflict with a weak one.
    boolean isStrong() {
        return compareTo(SHARE) >= 0;
    }
}
