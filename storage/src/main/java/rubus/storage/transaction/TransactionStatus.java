package rubus.storage.transaction;

/// What has become of a transaction. One that a crash cut short is aborted.
public enum TransactionStatus {
    IN_PROGRESS,
    COMMITTED,
    ABORTED
}
