package rubus.storage.transaction;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import rubus.storage.file.FileCache;
import rubus.storage.wal.RecordType;
import rubus.storage.wal.WalRecord;
import rubus.storage.wal.WriteAheadLog;

/// Sets of transactions that claim one row version together. The row's xmax holds the set's id.
///
/// A lock means nothing once its transaction has ended, so lockers are kept in memory only. What must survive a crash
/// is the one member that updated the row. It is stored in `pg_multixact` as its id × 2, plus 1 if it changed a key,
/// and logged in a [RecordType#MULTIXACT] record of the set's id and that value, 8 bytes each.
public final class MultiXacts {
    private static final int FIRST_SWEEP = 1024;

    private final WriteAheadLog wal;
    private final IdSequence ids;
    private final DurableArray updaters;
    private final LongPredicate isInProgress;

    /// The sets that may have a running member.
    private final Map<Integer, List<RowLocker>> membersById = new ConcurrentHashMap<>();

    // Guarded by this object.
    private final Map<List<RowLocker>, Integer> idByMembers = new HashMap<>();
    private final WalRecord record = new WalRecord();
    private int sweepAt = FIRST_SWEEP;

    /// For the checkpoint's thread.
    private long oldest;

    MultiXacts(WriteAheadLog wal, FileCache files, Counters counters, LongPredicate isInProgress) {
        this.wal = wal;
        this.ids = new IdSequence(wal, IdSequence.MULTIXACTS, counters.nextMultiXact(), 1);
        this.updaters = new DurableArray(files, "pg_multixact", 0);
        this.isInProgress = isInProgress;
        this.oldest = counters.oldestMultiXact();
    }

    /// The id, never 0, of an immutable set of claims of which at most one is an update.
    public synchronized int create(List<RowLocker> members) {
        Integer known = idByMembers.get(members);
        if (known != null) {
            return known;
        }
        if (idByMembers.size() >= sweepAt) {
            forgetEndedSets();
        }
        long id = ids.take();
        for (RowLocker member : members) {
            if (member.claim().isUpdate()) {
                long stored = member.xid() << 1 | (member.claim() == RowLocker.Claim.UPDATE ? 1 : 0);
                updaters.or(id, stored);
                record.start(RecordType.MULTIXACT, 2 * Long.BYTES).putLong(id).putLong(stored);
                wal.append(record);
            }
        }
        List<RowLocker> kept = List.copyOf(members);
        membersById.put((int) id, kept);
        idByMembers.put(kept, (int) id);
        return (int) id;
    }

    /// The members. Lockers that have ended may be left out; the updater never is.
    public List<RowLocker> members(int id) {
        List<RowLocker> members = membersById.get(id);
        if (members != null) {
            return members;
        }
        long next = ids.peek();
        long fullId = next - Integer.toUnsignedLong((int) next - id);
        long stored = fullId < 0 ? 0 : updaters.get(fullId);
        RowLocker.Claim claim = (stored & 1) != 0 ? RowLocker.Claim.UPDATE : RowLocker.Claim.NO_KEY_UPDATE;
        return stored == 0 ? List.of() : List.of(new RowLocker(stored >>> 1, claim));
    }

    /// The member that updated or deleted the row, or [Xid#INVALID].
    public long updater(int id) {
        for (RowLocker member : members(id)) {
            if (member.claim().isUpdate()) {
                return member.xid();
            }
        }
        return Xid.INVALID;
    }

    IdSequence ids() {
        return ids;
    }

    void redo(ByteBuffer body) {
        updaters.or(body.getLong(), body.getLong());
    }

    /// The first set whose updater a table may still need, if none holds an id below `oldestXid`.
    long oldestNeeded(long oldestXid) {
        long complete;
        synchronized (this) {
            complete = ids.peek();
        }
        while (oldest < complete && updaters.get(oldest) >>> 1 < oldestXid) {
            oldest++;
        }
        return oldest;
    }

    void verify() {
        updaters.verify();
    }

    void write() {
        updaters.write(wal);
    }

    void trimBelow(long id) {
        updaters.trimBelow(id);
    }

    private void forgetEndedSets() {
        idByMembers.entrySet().removeIf(set -> {
            boolean ended = set.getKey().stream().noneMatch(member -> isInProgress.test(member.xid()));
            if (ended) {
                membersById.remove(set.getValue());
            }
            return ended;
        });
        sweepAt = Math.max(FIRST_SWEEP, 2 * idByMembers.size());
    }
}
