package rubus.storage.transaction;

/// Hears how the work of the (sub)transaction that registered it ends. A released savepoint hands its listeners to its
/// parent. Exactly one of [#committed] and [#aborted] is called, after the outcome is visible to others and before
/// locks are released.
public interface TransactionListener {
    /// May still write, and may fail, which aborts the transaction.
    default void beforeCommit() {}

    default void committed() {}

    /// Listeners are called in reverse order of registration.
    default void aborted() {}
}
