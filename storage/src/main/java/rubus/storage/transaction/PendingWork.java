package rubus.storage.transaction;

/// What is left to do for rows that have been written: checking a constraint, or acting on it.
public interface PendingWork extends AutoCloseable {
    /// The OID of the table that was written. It cannot be altered while the work waits.
    int table();

    /// Does the work. It is called again if a rollback to a savepoint undoes that, but not the writing.
    void run();

    @Override
    void close();
}
