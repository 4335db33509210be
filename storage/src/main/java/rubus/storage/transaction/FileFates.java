package rubus.storage.transaction;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rubus.storage.buffer.BufferPool;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;
import rubus.storage.wal.RecordType;
import rubus.storage.wal.WalRecord;
import rubus.storage.wal.WriteAheadLog;

/// The files whose existence hangs on a transaction's outcome.
///
/// A [RecordType#FILE_FATE] record is the file (12 bytes), the id of the (sub)transaction (8), and 1 for a drop or 0
/// for a creation. Each checkpoint logs the pending fates again, so that recovery always sees them.
final class FileFates {
    private static final Logger LOG = LoggerFactory.getLogger(FileFates.class);

    record Fate(RelationFile file, long xid, boolean drop) {
        boolean removesFile(boolean committed) {
            return drop == committed;
        }
    }

    private final WriteAheadLog wal;
    private final BufferPool pool;

    // Guarded by this object.
    private final Set<Fate> pending = new LinkedHashSet<>();

    /// Files that recovery could remove a second time, each with the position after which it no longer would.
    private final Map<RelationFile, Long> removedAt = new HashMap<>();

    private final Map<RelationFile, Fate> unfinishedCreations = new ConcurrentHashMap<>();

    /// The fates of commits that did not wait for the disk. Guarded by itself, which is locked before this object.
    private final List<Fate> postponed = new ArrayList<>();

    FileFates(WriteAheadLog wal, BufferPool pool) {
        this.wal = wal;
        this.pool = pool;
    }

    synchronized Fate create(RelationFile file, long xid) {
        if (removedAt.containsKey(file) || pool.exists(file)) {
            throw new SqlException(
                    SqlState.DUPLICATE_FILE, "could not create file \"" + file.path(Fork.MAIN) + "\": File exists");
        }
        Fate fate = new Fate(file, xid, false);
        pool.declareCreated(file, log(fate));
        pending.add(fate);
        return fate;
    }

    synchronized Fate drop(RelationFile file, long xid) {
        Fate fate = new Fate(file, xid, true);
        log(fate);
        pending.add(fate);
        return fate;
    }

    /// Carries out the fates of a (sub)transaction, or postpones them if a crash could still undo its commit.
    void settle(List<Fate> fates, boolean committed, boolean isDurable) {
        if (committed && !isDurable) {
            synchronized (postponed) {
                postponed.addAll(fates);
            }
            return;
        }
        if (committed) {
            // The creation of a file must not come after its removal.
            carryOutPostponed();
        }
        fates.forEach(fate -> carryOut(fate, committed));
    }

    /// A file that has been both created and dropped since the last call never reaches the disk.
    void carryOutPostponed() {
        synchronized (postponed) {
            if (postponed.isEmpty()) {
                return;
            }
            wal.flushAll();
            Set<RelationFile> dropped =
                    postponed.stream().filter(Fate::drop).map(Fate::file).collect(Collectors.toSet());
            for (Fate fate : postponed) {
                if (fate.drop() || !dropped.contains(fate.file())) {
                    carryOut(fate, true);
                } else {
                    unfinishedCreations.put(fate.file(), fate);
                }
            }
            postponed.clear();
        }
    }

    /// The outcome stands whatever happens here. A fate that fails stays pending, for the next start to carry out.
    private void carryOut(Fate fate, boolean committed) {
        try {
            if (fate.removesFile(committed)) {
                pool.remove(fate.file());
            } else if (committed) {
                pool.createOnDisk(fate.file());
            }
        } catch (SqlException e) {
            LOG.warn("{}", e.getMessage());
            if (committed && !fate.drop()) {
                unfinishedCreations.put(fate.file(), fate);
            }
            return;
        }
        synchronized (this) {
            pending.remove(fate);
            if (fate.removesFile(committed)) {
                // A creation that was skipped or found the disk full is still pending, and would bring the file back.
                forgetCreation(fate.file());
                removedAt.put(fate.file(), wal.end());
            }
        }
    }

    /// Sets the redo position. No fate may end between that and being logged again, or replay would bring its file
    /// back.
    synchronized long beginCheckpoint() {
        long redo = wal.beginCheckpoint();
        pending.forEach(this::log);
        return redo;
    }

    synchronized void finishCheckpoint(long redo) {
        removedAt.values().removeIf(position -> position <= redo);
    }

    synchronized void redo(ByteBuffer body) {
        pending.add(new Fate(RelationFile.readFrom(body), body.getLong(), body.get() != 0));
    }

    /// Carries out every fate that recovery met, creations first so that a drop has the last word.
    synchronized void finishRecovery(LongPredicate committed) {
        for (Fate fate :
                pending.stream().sorted(Comparator.comparing(Fate::drop)).toList()) {
            carryOut(fate, committed.test(fate.xid()));
        }

        removedAt.clear();
    }

    private void forgetCreation(RelationFile file) {
        Fate unfinished = unfinishedCreations.remove(file);
        if (unfinished != null) {
            pending.remove(unfinished);
        }
    }

    private long log(Fate fate) {
        WalRecord record = new WalRecord();
        ByteBuffer body = record.start(RecordType.FILE_FATE, RelationFile.ENCODED_BYTES + Long.BYTES + 1);
        fate.file().writeTo(body);
        body.putLong(fate.xid()).put((byte) (fate.drop() ? 1 : 0));
        return wal.append(record);
    }
}
