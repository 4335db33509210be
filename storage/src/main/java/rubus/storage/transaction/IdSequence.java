package rubus.storage.transaction;

import rubus.storage.wal.RecordType;
import rubus.storage.wal.WalRecord;
import rubus.storage.wal.WriteAheadLog;

/// Hands out rising ids that no crash can bring back.
///
/// A [RecordType#RESERVATION] record, the sequence's code (1 byte) and a limit (8), precedes the use of any id below
/// the limit. It needs no flush of its own, since whatever makes such an id durable flushes the log past it.
final class IdSequence {
    static final byte XIDS = 1;
    static final byte DISTRIBUTED_XIDS = 2;
    static final byte MULTIXACTS = 3;
    static final byte OIDS = 4;

    private static final int RESERVED_AT_ONCE = 1024;

    private final WriteAheadLog wal;
    private final byte code;
    private final long lowestOnPage;

    // Changed under this object's lock.
    private volatile long next;
    private long limit;

    /// Ids whose low 32 bits are below `lowestOnPage` are skipped.
    IdSequence(WriteAheadLog wal, byte code, long next, long lowestOnPage) {
        this.wal = wal;
        this.code = code;
        this.lowestOnPage = lowestOnPage;
        advanceTo(next);
    }

    long peek() {
        return next;
    }

    synchronized long take() {
        long id = next;
        if (id >= limit) {
            WalRecord record = new WalRecord();
            record.start(RecordType.RESERVATION, 1 + Long.BYTES).put(code).putLong(id + RESERVED_AT_ONCE);
            wal.append(record);
            limit = id + RESERVED_AT_ONCE;
        }
        next = Xid.skipReserved(id + 1, lowestOnPage);
        return id;
    }

    /// Where the sequence must resume if the log before now is not replayed.
    synchronized long resumePoint() {
        return Math.max(next, limit);
    }

    /// Gives back the ids that are reserved and unused, so that a shutdown leaves no gap.
    synchronized void releaseReservation() {
        limit = next;
    }

    synchronized void advanceTo(long id) {
        next = Xid.skipReserved(Math.max(next, id), lowestOnPage);
    }
}
