package rubus.storage.transaction;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockTag;
import rubus.storage.serializable.SerializableTransaction;

/// How a transaction sees the others: its isolation level, the snapshot that it keeps, and those that it exports.
final class TransactionView {
    private final Transaction transaction;
    private final OpenSnapshots snapshots;

    private Isolation isolation;
    private boolean readOnly;
    private boolean deferrable;
    private boolean hasTakenSnapshot;

    /// The view of every statement, above READ COMMITTED.
    private @Nullable Snapshot kept;

    private @Nullable SerializableTransaction serializable;

    /// What another session needs to adopt a snapshot. `serializable` is null if reads under it need no tracking.
    private record Export(
            RunningSet running,
            Isolation isolation,
            boolean readOnly,
            @Nullable SerializableTransaction serializable) {}

    /// By name. Read by other sessions.
    private volatile Map<String, Export> exports = Map.of();

    TransactionView(Transaction transaction, OpenSnapshots snapshots, Isolation isolation) {
        this.transaction = transaction;
        this.snapshots = snapshots;
        this.isolation = isolation;
    }

    Isolation isolation() {
        return isolation;
    }

    void setIsolation(Isolation isolation) {
        this.isolation = isolation;
    }

    void declareReadOnly(boolean readOnly, boolean deferrable) {
        this.readOnly = readOnly;
        this.deferrable = deferrable;
    }

    boolean hasTakenSnapshot() {
        return hasTakenSnapshot;
    }

    @Nullable
    SerializableTransaction serializable() {
        return serializable;
    }

    Snapshot statementSnapshot(int commandId) {
        hasTakenSnapshot = true;
        if (!isolation.keepsSnapshot()) {
            return snapshots.take(transaction, commandId);
        }
        while (kept == null) {
            if (isolation == Isolation.SERIALIZABLE) {
                takeSerializableSnapshot();
            } else {
                kept = snapshots.take(transaction, 0);
            }
        }
        return snapshots.add(kept.twin(commandId, serializable));
    }

    String export() {
        Snapshot snapshot = statementSnapshot(0);
        LockTag.VirtualTransaction self = transaction.backend().locks().virtualTransaction();
        String name = String.format("%08X-%08X-%d", self.pid(), self.sequence(), exports.size() + 1);
        if (exports.isEmpty()) {
            exports = new ConcurrentHashMap<>();
        }
        exports.put(name, new Export(snapshot.running(), isolation, readOnly, serializable));
        return name;
    }

    void adopt(String name) {
        if (!isolation.keepsSnapshot()) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "a snapshot-importing transaction must have isolation level SERIALIZABLE or REPEATABLE READ");
        }
        Export export = transaction.manager().horizonKeeper().whileStill(() -> {
            Export found = find(name);
            requireCompatible(found);
            kept = snapshots.add(new Snapshot(transaction, found.running(), 0, null));
            return found;
        });
        hasTakenSnapshot = true;
        if (isolation == Isolation.SERIALIZABLE && export.serializable() != null) {
            serializable = transaction.manager().conflicts().beginLike(export.serializable(), readOnly);
            if (serializable == null) {
                throw new SqlException(
                                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "could not import the requested snapshot")
                        .detail("The source transaction is not running anymore.");
            }
        }
    }

    /// Withdraws the exports before the snapshots behind them are closed.
    void finish(boolean committed) {
        if (!exports.isEmpty()) {
            exports = Map.of();
        }
        if (serializable != null) {
            serializable.finish(committed);
            serializable = null;
        }
    }

    /// Leaves `kept` null if a deferrable transaction has to try again. A safe snapshot needs no tracking.
    private void takeSerializableSnapshot() {
        SerializableTransaction tracked =
                transaction.manager().conflicts().begin(readOnly, () -> kept = snapshots.take(transaction, 0));
        if (!readOnly || (!deferrable && !tracked.hasSafeSnapshot())) {
            serializable = tracked;
            transaction.forEachXid(tracked::addXid);
            return;
        }
        boolean safe = false;
        try {
            safe = tracked.awaitSafeSnapshot(transaction.cancellation());
        } finally {
            tracked.finish(false);
            if (!safe && kept != null) {
                kept.close();
                kept = null;
            }
        }
    }

    private Export find(String name) {
        for (Backend backend : transaction.manager().backends()) {
            Transaction other = backend.transaction();
            Export export = other == null ? null : other.view().exports.get(name);
            if (export != null) {
                return export;
            }
        }
        throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "invalid snapshot identifier: \"" + name + "\"");
    }

    private void requireCompatible(Export export) {
        if (isolation != Isolation.SERIALIZABLE) {
            return;
        }
        if (export.isolation() != Isolation.SERIALIZABLE) {
            throw unsupported(
                    "a serializable transaction cannot import a snapshot from a non-serializable transaction");
        }
        if (export.readOnly() && !readOnly) {
            throw unsupported(
                    "a non-read-only serializable transaction cannot import a snapshot from a read-only transaction");
        }
        if (readOnly && deferrable) {
            throw unsupported("a snapshot-importing transaction must not be READ ONLY DEFERRABLE");
        }
    }

    private static SqlException unsupported(String message) {
        return new SqlException(SqlState.FEATURE_NOT_SUPPORTED, message);
    }
}
