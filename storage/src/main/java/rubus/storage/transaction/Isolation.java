package rubus.storage.transaction;

/// An isolation level. READ UNCOMMITTED is READ COMMITTED, as in PostgreSQL.
public enum Isolation {
    READ_COMMITTED,
    REPEATABLE_READ,
    SERIALIZABLE;

    /// Whether the first statement's snapshot serves the whole transaction.
    public boolean keepsSnapshot() {
        return this != READ_COMMITTED;
    }
}
