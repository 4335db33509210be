package rubus.storage.table;

/// How an attempt to update, delete or lock a row version ended.
public enum WriteOutcome {
    DONE,
    /// This transaction has already updated or deleted the version, in the current command or a later one.
    SELF_MODIFIED,
    /// A transaction that has committed replaced the version with the one at [TableWriter#tid].
    UPDATED,
    /// A transaction that has committed deleted the row.
    DELETED,
    /// A transaction that has committed moved the row to another segment, where it cannot be followed.
    MOVED,
    /// Another transaction holds a conflicting lock, and the policy is [WaitPolicy#SKIP].
    WOULD_BLOCK
}
