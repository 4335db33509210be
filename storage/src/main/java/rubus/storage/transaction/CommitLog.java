package rubus.storage.transaction;

import java.nio.ByteBuffer;
import rubus.storage.file.FileCache;
import rubus.storage.wal.RecordType;
import rubus.storage.wal.WalRecord;
import rubus.storage.wal.WriteAheadLog;

/// The outcome of each transaction and subtransaction: two bits an id in `pg_xact`, and the distributed id of each
/// that committed in `pg_distributedlog`.
///
/// A [RecordType#COMMIT] record is the distributed id or 0, the top-level id, and the ids of the subtransactions that
/// were not rolled back, 8 bytes each.
final class CommitLog {
    private static final int XIDS_PER_VALUE = Long.SIZE / 2;
    private static final int COMMITTED = 1;
    private static final int ABORTED = 2;

    private final DurableArray outcomes;
    private final DurableArray distributedXids;

    /// Every page of outcomes below this id is on disk. For the checkpoint's thread.
    private long writtenBelow;

    CommitLog(FileCache files, Counters counters) {
        boolean anyWritten = counters.nextXid() > counters.oldestXid();
        this.outcomes =
                new DurableArray(files, "pg_xact", anyWritten ? Math.ceilDiv(counters.nextXid(), XIDS_PER_VALUE) : 0);
        this.distributedXids = new DurableArray(files, "pg_distributedlog", 0);
        this.writtenBelow = counters.nextXid();
    }

    static void describeCommit(WalRecord record, RunningTransaction transaction) {
        int count = transaction.subtransactionCount();
        ByteBuffer body = record.start(RecordType.COMMIT, (2 + count) * Long.BYTES);
        body.putLong(transaction.distributedXid()).putLong(transaction.xid());
        for (int i = 0; i < count; i++) {
            body.putLong(transaction.subtransaction(i));
        }
    }

    void redoCommit(ByteBuffer body) {
        long distributedXid = body.getLong();
        while (body.hasRemaining()) {
            setCommitted(body.getLong(), distributedXid);
        }
    }

    void setCommitted(long xid, long distributedXid) {
        outcomes.or(xid / XIDS_PER_VALUE, (long) COMMITTED << shift(xid));
        if (distributedXid != Xid.INVALID) {
            distributedXids.or(xid, distributedXid);
        }
    }

    void setAborted(long xid) {
        outcomes.or(xid / XIDS_PER_VALUE, (long) ABORTED << shift(xid));
    }

    /// IN_PROGRESS if no outcome is recorded.
    TransactionStatus outcome(long xid) {
        return switch ((int) (outcomes.get(xid / XIDS_PER_VALUE) >>> shift(xid)) & 3) {
            case COMMITTED -> TransactionStatus.COMMITTED;
            case ABORTED -> TransactionStatus.ABORTED;
            default -> TransactionStatus.IN_PROGRESS;
        };
    }

    long distributedXid(long xid) {
        return distributedXids.get(xid);
    }

    /// Writes the changes, and a page for every id below `nextXid`, so that a missing page can be told from an empty
    /// one.
    void write(WriteAheadLog wal, long nextXid) {
        if (nextXid > writtenBelow) {
            outcomes.touchRange(writtenBelow / XIDS_PER_VALUE, (nextXid - 1) / XIDS_PER_VALUE);
            writtenBelow = nextXid;
        }
        outcomes.write(wal);
        distributedXids.write(wal);
    }

    /// As in Cloudberry, a distributed id is kept only while some snapshot could count it as running.
    void trim(long oldestXid, long horizon) {
        outcomes.trimBelow(oldestXid / XIDS_PER_VALUE);
        distributedXids.trimBelow(horizon);
    }

    void verify() {
        outcomes.verify();
        distributedXids.verify();
    }

    private static int shift(long xid) {
        return (int) (xid % XIDS_PER_VALUE) * 2;
    }
}
