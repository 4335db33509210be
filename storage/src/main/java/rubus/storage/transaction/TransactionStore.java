package rubus.storage.transaction;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import rubus.storage.buffer.BufferPool;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.FileCache;
import rubus.storage.wal.WriteAheadLog;

/// The part of transaction management that survives a restart: the sequences of ids, the commit log, the updaters of
/// multixacts and the fates of files. The engine drives its recovery and checkpoints.
public final class TransactionStore {
    final WriteAheadLog wal;
    final IdSequence xids;
    final IdSequence distributedXids;
    final IdSequence oids;
    final CommitLog commitLog;
    final MultiXacts multiXacts;
    final FileFates fileFates;

    private final AtomicLong oldestXid;

    /// What the checkpoint records. A later value could be past transactions that recovery has to settle.
    private long oldestXidAtRedo;

    /// A lower id with no outcome belongs to a transaction that a crash or shutdown cut short.
    private long firstXidOfRun = Long.MAX_VALUE;

    public TransactionStore(WriteAheadLog wal, FileCache files, BufferPool pool, Counters counters) {
        this.wal = wal;
        this.xids = new IdSequence(wal, IdSequence.XIDS, counters.nextXid(), Xid.FIRST_NORMAL);
        this.distributedXids = new IdSequence(wal, IdSequence.DISTRIBUTED_XIDS, counters.nextDistributedXid(), 1);
        this.oids = new IdSequence(wal, IdSequence.OIDS, counters.nextOid(), Counters.FIRST_OID);
        this.commitLog = new CommitLog(files, counters);
        this.fileFates = new FileFates(wal, pool);
        this.oldestXid = new AtomicLong(counters.oldestXid());
        this.multiXacts = new MultiXacts(wal, files, counters, xid -> outcome(xid) == TransactionStatus.IN_PROGRESS);
    }

    public void redoCommit(ByteBuffer body) {
        commitLog.redoCommit(body);
    }

    public void redoFileFate(ByteBuffer body) {
        fileFates.redo(body);
    }

    public void redoMultiXact(ByteBuffer body) {
        multiXacts.redo(body);
    }

    public void redoReservation(ByteBuffer body) {
        byte code = body.get();
        IdSequence sequence = switch (code) {
            case IdSequence.XIDS -> xids;
            case IdSequence.DISTRIBUTED_XIDS -> distributedXids;
            case IdSequence.MULTIXACTS -> multiXacts.ids();
            case IdSequence.OIDS -> oids;
            default -> throw new SqlException(SqlState.DATA_CORRUPTED, "unknown sequence " + code + " in the log");
        };
        sequence.advanceTo(body.getLong());
    }

    /// After the last record: settles the transactions that the crash cut short.
    public void finishRecovery() {
        firstXidOfRun = xids.peek();
        fileFates.finishRecovery(xid -> outcome(xid) == TransactionStatus.COMMITTED);
    }

    /// Lets the next checkpoint record the exact next ids.
    public void releaseReservations() {
        List.of(xids, distributedXids, multiXacts.ids(), oids).forEach(IdSequence::releaseReservation);
    }

    /// Sets the log's redo position and returns it.
    public long beginCheckpoint() {
        oldestXidAtRedo = oldestXid.get();
        return fileFates.beginCheckpoint();
    }

    /// Writes the logs of outcomes, and returns the counters that the checkpoint is to record.
    public Counters write() {
        Counters counters = new Counters(
                xids.resumePoint(),
                oldestXidAtRedo,
                distributedXids.resumePoint(),
                multiXacts.ids().resumePoint(),
                multiXacts.oldestNeeded(oldestXidAtRedo),
                oids.resumePoint());
        commitLog.write(wal, counters.nextXid());
        multiXacts.write();
        return counters;
    }

    /// Once the checkpoint is durable: removes what neither a table nor recovery can need.
    public void finishCheckpoint(long redo, Counters counters, long horizon) {
        fileFates.finishCheckpoint(redo);
        commitLog.trim(counters.oldestXid(), horizon);
        multiXacts.trimBelow(counters.oldestMultiXact());
    }

    /// Fails if a file of outcomes or multixacts is damaged.
    public void verify() {
        commitLog.verify();
        multiXacts.verify();
    }

    long oldestXid() {
        return oldestXid.get();
    }

    void advanceOldestXid(long xid) {
        oldestXid.accumulateAndGet(xid, Math::max);
    }

    /// Vacuum has removed every trace of the aborted transactions below the oldest id.
    TransactionStatus outcome(long xid) {
        if (xid < oldestXid.get()) {
            return xid == Xid.INVALID ? TransactionStatus.ABORTED : TransactionStatus.COMMITTED;
        }
        TransactionStatus recorded = commitLog.outcome(xid);
        return recorded == TransactionStatus.IN_PROGRESS && xid < firstXidOfRun ? TransactionStatus.ABORTED : recorded;
    }
}
