package rubus.storage.table;

/// What to do about a row that another transaction has locked.
public enum WaitPolicy {
    WAIT,
    /// `SKIP LOCKED`: answer [WriteOutcome#WOULD_BLOCK].
    SKIP,
    /// `NOWAIT`: fail with SQLSTATE 55P03.
    FAIL
}
