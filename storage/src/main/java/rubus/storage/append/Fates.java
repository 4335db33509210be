package rubus.storage.append;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rubus.storage.error.SqlException;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionListener;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.transaction.TransactionStatus;
import rubus.storage.wal.RecordType;
import rubus.storage.wal.WalRecord;

/// The append files whose existence hangs on a transaction's outcome.
///
/// An [RecordType#APPEND_FATE] record is the name, the id of the (sub)transaction (8 bytes), and 1 for a drop or 0 for
/// a creation. Each checkpoint logs the pending fates again. An [RecordType#APPEND_REMOVAL] record, which is just the
/// name, ends that name's fates, so the name can be used again at once.
final class Fates {
    private static final Logger LOG = LoggerFactory.getLogger(Fates.class);

    private record Fate(FileName name, boolean drop) {}

    private final AppendFiles owner;

    // Guarded by this object. The values are transaction ids.
    private final Map<Fate, Long> pending = new LinkedHashMap<>();

    /// The pending drops of single files that have committed, and wait for older snapshots.
    private final Map<FileName, Long> retired = new LinkedHashMap<>();

    Fates(AppendFiles owner) {
        this.owner = owner;
    }

    /// Returns the end of the fate's record.
    long create(Transaction transaction, FileName name) {
        return announce(transaction, new Fate(name, false));
    }

    void drop(Transaction transaction, FileName name) {
        announce(transaction, new Fate(name, true));
    }

    synchronized boolean isPending(FileName name, boolean drop) {
        return pending.containsKey(new Fate(name, drop));
    }

    synchronized void removeNow(FileName name) {
        AppendFile file = delete(name);
        WalRecord record = new WalRecord();
        name.start(record, RecordType.APPEND_REMOVAL, 0);
        long position = owner.wal().append(record);
        if (file != null) {
            file.loggedAt(position, Long.MAX_VALUE);
            owner.of(name.relation()).markRemoved(name.suffix());
        }
    }

    void removeRetired(TransactionManager transactions) {
        List<FileName> due;
        synchronized (this) {
            due = retired.entrySet().stream()
                    .filter(entry -> transactions.isBelowHorizon(entry.getValue()))
                    .map(Map.Entry::getKey)
                    .toList();
        }
        if (!due.isEmpty()) {
            owner.wal().flushAll();
            due.forEach(this::removeIfRetired);
        }
    }

    synchronized void logPending() {
        pending.forEach(this::log);
    }

    synchronized void redoFate(ByteBuffer body) {
        FileName name = FileName.readFrom(body);
        long xid = body.getLong();
        pending.put(new Fate(name, body.get() != 0), xid);
    }

    synchronized void redoRemoval(ByteBuffer body) {
        delete(FileName.readFrom(body));
    }

    /// No snapshot survives a restart, so every fate can be carried out.
    synchronized void finishRecovery(TransactionManager transactions) {
        new LinkedHashMap<>(pending).forEach((fate, xid) -> {
            if (fate.drop == (transactions.status(xid) == TransactionStatus.COMMITTED)) {
                delete(fate.name);
            }
        });
        pending.clear();
    }

    private long announce(Transaction transaction, Fate fate) {
        long xid = transaction.xid();
        if (fate.name.isWholeFamily()) {
            // Its files go at the commit, which therefore has to last.
            transaction.durability().require();
        }
        transaction.addListener(new TransactionListener() {
            @Override
            public void committed() {
                settle(fate, xid, true);
            }

            @Override
            public void aborted() {
                settle(fate, xid, false);
            }
        });
        synchronized (this) {
            pending.put(fate, xid);
            return log(fate, xid);
        }
    }

    /// A fate that cannot be carried out, or whose commit is in doubt, stays pending for the next start.
    private void settle(Fate fate, long xid, boolean committed) {
        if (owner.wal().isStopped()) {
            return;
        }
        try {
            synchronized (this) {
                if (!pending.containsKey(fate)) {
                    return;
                }
                if (fate.drop != committed) {
                    pending.remove(fate);
                } else if (fate.drop && !fate.name.isWholeFamily()) {
                    retired.put(fate.name, xid);
                } else {
                    removeNow(fate.name);
                }
            }
            if (committed && !fate.drop && !fate.name.isWholeFamily() && owner.isKnown(fate.name.relation())) {
                owner.file(fate.name).writeHeld();
            }
        } catch (SqlException e) {
            LOG.warn("{}", e.getMessage());
        }
    }

    private synchronized void removeIfRetired(FileName name) {
        if (retired.containsKey(name)) {
            removeNow(name);
        }
    }

    /// Returns the file's handle, or null for a whole family.
    private @Nullable AppendFile delete(FileName name) {
        FileFamily family = owner.of(name.relation());
        if (name.isWholeFamily()) {
            family.deleteAll();
            owner.forget(name.relation());
            pending.keySet().removeIf(fate -> fate.name.relation().equals(name.relation()));
            retired.keySet().removeIf(file -> file.relation().equals(name.relation()));
            return null;
        }
        AppendFile file = family.delete(name.suffix());
        pending.remove(new Fate(name, false));
        pending.remove(new Fate(name, true));
        retired.remove(name);
        return file;
    }

    private long log(Fate fate, long xid) {
        WalRecord record = new WalRecord();
        fate.name
                .start(record, RecordType.APPEND_FATE, Long.BYTES + 1)
                .putLong(xid)
                .put((byte) (fate.drop ? 1 : 0));
        return owner.wal().append(record);
    }
}
