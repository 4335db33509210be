package rubus.storage.transaction;

/// A point that a transaction can return to: how much of each thing it had then.
public final class Savepoint {
    final int depth;
    final int subtransactionCount;
    final int fateCount;
    final int listenerCount;
    final long lockMark;

    /// The id of the subtransaction that begins here, once it has written.
    long xid = Xid.INVALID;

    Savepoint(int depth, int subtransactionCount, int fateCount, int listenerCount, long lockMark) {
        this.depth = depth;
        this.subtransactionCount = subtransactionCount;
        this.fateCount = fateCount;
        this.listenerCount = listenerCount;
        this.lockMark = lockMark;
    }
}
