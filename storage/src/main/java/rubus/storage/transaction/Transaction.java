package rubus.storage.transaction;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rubus.storage.buffer.PageEdit;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.RelationFile;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockOwner;
import rubus.storage.lock.LockTag;
import rubus.storage.serializable.SerializableTransaction;

/// One transaction of a session, with its savepoints. Only the session's thread may use it, except where noted.
public final class Transaction {
    private static final Logger LOG = LoggerFactory.getLogger(Transaction.class);

    private final Backend backend;
    private final TransactionManager manager;
    private final LockOwner locks;
    private final TransactionView view;
    private final List<Savepoint> savepoints = new ArrayList<>();
    private final List<FileFates.Fate> fates = new ArrayList<>();
    private final List<TransactionListener> listeners = new ArrayList<>();

    private final ArrayDeque<Runnable> endOfCommand = new ArrayDeque<>(0);
    private final Durability durability = new Durability();
    private volatile @Nullable RunningTransaction ids;
    private volatile @Nullable ComboCommandIds combos;
    private @Nullable Snapshot activeSnapshot;
    private @Nullable DeferredWork deferred;
    private int commandId;
    private int rollbacks;
    private boolean commandIdUsed;
    private boolean ended;

    /// Kept by [KeyClaims].
    int claimedKeys;

    Transaction(Backend backend, Isolation isolation) {
        this.backend = backend;
        this.manager = backend.manager();
        this.locks = backend.locks();
        this.view = new TransactionView(this, backend.snapshots(), isolation);
    }

    public Backend backend() {
        return backend;
    }

    public TransactionManager manager() {
        return manager;
    }

    public Cancellation cancellation() {
        return backend.cancellation();
    }

    /// The session's reusable edit.
    public PageEdit edit() {
        return backend.edit();
    }

    public Durability durability() {
        return durability;
    }

    public Isolation isolation() {
        return view.isolation();
    }

    /// Fails with 25001 after the first statement snapshot or inside a savepoint, if the level differs.
    public void setIsolation(Isolation isolation) {
        if (isolation != view.isolation()) {
            if (view.hasTakenSnapshot()) {
                throw tooLate("SET TRANSACTION ISOLATION LEVEL must be called before any query");
            }
            if (!savepoints.isEmpty()) {
                throw tooLate("SET TRANSACTION ISOLATION LEVEL must not be called in a subtransaction");
            }
            view.setIsolation(isolation);
        }
    }

    /// Tells SERIALIZABLE, before the first snapshot, that the transaction will not write.
    public void declareReadOnly(boolean readOnly, boolean deferrable) {
        // A rollback to a savepoint would lift a promise that was made after it.
        if (!view.hasTakenSnapshot() && (savepoints.isEmpty() || !readOnly)) {
            view.declareReadOnly(readOnly, deferrable);
        }
    }

    public boolean hasTakenSnapshot() {
        return view.hasTakenSnapshot();
    }

    /// A fresh snapshot in READ COMMITTED, else the transaction's; either way with the current command id.
    public Snapshot statementSnapshot() {
        requireOpen();
        return view.statementSnapshot(commandId);
    }

    /// Names the snapshot under which rows are about to be computed, for the functions that report it.
    public void setActiveSnapshot(Snapshot snapshot) {
        activeSnapshot = snapshot;
    }

    public @Nullable Snapshot activeSnapshot() {
        return activeSnapshot;
    }

    /// A fresh snapshot at any isolation level, for reading the catalogs.
    public Snapshot latestSnapshot() {
        requireOpen();
        return backend.snapshots().take(this, commandId);
    }

    /// Like [#latestSnapshot()], but of this transaction's own changes it sees just those that `statement` sees.
    public Snapshot latestSnapshot(Snapshot statement) {
        requireOpen();
        return backend.snapshots().take(this, statement.commandId());
    }

    /// A name under which others can import a statement snapshot, until this transaction ends.
    public String exportSnapshot() {
        if (!savepoints.isEmpty()) {
            throw tooLate("cannot export a snapshot from a subtransaction");
        }
        return view.export();
    }

    public void importSnapshot(String name) {
        if (view.hasTakenSnapshot() || ids != null || !savepoints.isEmpty()) {
            throw tooLate("SET TRANSACTION SNAPSHOT must be called before any query");
        }
        view.adopt(name);
    }

    /// Where writes are reported; null unless the transaction is SERIALIZABLE.
    public @Nullable SerializableTransaction serializable() {
        return view.serializable();
    }

    /// The id to write on rows: the current subtransaction's, assigned on first use.
    public long xid() {
        RunningTransaction top = assignedIds();
        if (savepoints.isEmpty()) {
            return top.xid();
        }
        Savepoint current = savepoints.getLast();
        if (current.xid == Xid.INVALID) {
            current.xid = manager.assignSubtransactionXid(top);
            announce(current.xid);
        }
        return current.xid;
    }

    /// The top-level id, assigned on first use.
    public long topXid() {
        return assignedIds().xid();
    }

    /// Whether `xid` is this transaction or one of its subtransactions that was not rolled back. Any thread may ask.
    public boolean owns(long xid) {
        RunningTransaction own = ids;
        return own != null && own.includes(xid);
    }

    /// The command id to write on rows. Asking marks it as used.
    public int commandId() {
        commandIdUsed = true;
        return commandId;
    }

    /// Has `work` done once, before the next command, savepoint or commit. A rollback forgets it.
    public void atEndOfCommand(Runnable work) {
        endOfCommand.add(work);
    }

    /// Ends the command, and makes the changes so far visible to later snapshots.
    public void advanceCommand() {
        finishCommand();
        advanceCommandId();
    }

    /// Makes the changes so far visible to later snapshots in the middle of a command, whose own snapshot goes on
    /// without them. Does nothing if the command id was not used.
    public void advanceCommandId() {
        if (commandIdUsed) {
            if (commandId == Integer.MAX_VALUE - 1) {
                throw new SqlException(
                        SqlState.PROGRAM_LIMIT_EXCEEDED, "cannot have more than 2^31-2 commands in a transaction");
            }
            commandId++;
            commandIdUsed = false;
        }
    }

    public int comboCommandId(int cmin, int cmax) {
        ComboCommandIds known = combos;
        if (known == null) {
            known = new ComboCommandIds();
            combos = known;
        }
        return known.of(cmin, cmax);
    }

    /// Any thread may ask.
    public int comboCmin(int combo) {
        return Objects.requireNonNull(combos).cmin(combo);
    }

    /// Any thread may ask.
    public int comboCmax(int combo) {
        return Objects.requireNonNull(combos).cmax(combo);
    }

    /// Held to the end of the transaction or a rollback to an earlier savepoint. Returns false if it was held already.
    public boolean lock(LockTag tag, LockMode mode) {
        return acquire(tag, mode, true) == LockOwner.Grant.ACQUIRED;
    }

    public boolean tryLock(LockTag tag, LockMode mode) {
        return acquire(tag, mode, false) != LockOwner.Grant.REFUSED;
    }

    /// Undoes one call of [#lock] or one successful [#tryLock].
    public void unlock(LockTag tag, LockMode mode) {
        locks.unlockForTransaction(tag, mode);
    }

    /// Waits until another (sub)transaction has committed or aborted.
    public void waitFor(long xid) {
        if (manager.status(xid) == TransactionStatus.IN_PROGRESS) {
            locks.waitForXid(xid);
        }
    }

    /// Waits for the transactions that now hold a lock that conflicts with `mode`.
    public void waitForLockers(LockTag tag, LockMode mode) {
        locks.waitForHolders(tag, mode);
    }

    /// Waits for the transactions that have a snapshot whose xmin is at most `xmin`.
    public void waitForOlderSnapshots(long xmin) {
        for (Backend other : manager.backends()) {
            LockTag.VirtualTransaction theirs = other.locks().virtualTransaction();
            long theirXmin = other.xmin();
            if (other != backend && theirXmin != Xid.INVALID && theirXmin <= xmin) {
                locks.waitFor(theirs);
            }
        }
    }

    /// Creates an empty main fork. All forks are removed unless the current subtransaction commits.
    public void createFile(RelationFile file) {
        fates.add(manager.fileFates().create(file, xid()));
    }

    /// Removes all forks if the current subtransaction commits.
    public void dropFile(RelationFile file) {
        fates.add(manager.fileFates().drop(file, xid()));
    }

    /// Whether the current subtransaction created the file, as COPY FREEZE demands.
    public boolean createdInCurrentSubtransaction(RelationFile file) {
        return createdSince(savepoints.isEmpty() ? 0 : savepoints.getLast().fateCount, file);
    }

    public boolean created(RelationFile file) {
        return !fates.isEmpty() && createdSince(0, file);
    }

    /// Does and commits `work` in a transaction of its own, which stands whatever becomes of this one. It must not
    /// wait for a lock: a deadlock with this transaction would go unnoticed.
    public void runApart(Consumer<Transaction> work) {
        try (Backend other = manager.connect(cancellation())) {
            other.setSettings(backend.settings());
            other.provideAs(backend);
            other.setDistributed(false);
            other.setSynchronousCommit(false);
            Transaction apart = other.begin(Isolation.READ_COMMITTED);
            work.accept(apart);
            apart.commit();
        }
    }

    public DeferredWork deferredWork() {
        if (deferred == null) {
            deferred = new DeferredWork(this);
        }
        return deferred;
    }

    public void addListener(TransactionListener listener) {
        listeners.add(listener);
    }

    /// Those that are waiting to hear the outcome.
    public List<TransactionListener> listeners() {
        return Collections.unmodifiableList(listeners);
    }

    public Savepoint savepoint() {
        requireOpen();
        finishCommand();
        RunningTransaction own = ids;
        int subtransactions = own == null ? 0 : own.subtransactionCount();
        savepoints.add(new Savepoint(savepoints.size(), subtransactions, fates.size(), listeners.size(), locks.mark()));
        return savepoints.getLast();
    }

    /// Undoes everything since the savepoint, which stays in force; later savepoints end.
    public void rollbackTo(Savepoint savepoint) {
        endOfCommand.clear();
        rollbacks++;
        release(savepoint);
        savepoints.add(savepoint);
        savepoint.xid = Xid.INVALID;
        RunningTransaction own = ids;
        while (own != null && own.subtransactionCount() > savepoint.subtransactionCount) {
            locks.releaseXid(manager.abortSubtransaction(own));
        }
        settle(savepoint.listenerCount, savepoint.fateCount, false);
        locks.releaseSince(savepoint.lockMark);
    }

    /// Ends the savepoint and all later ones, keeping their work.
    public void release(Savepoint savepoint) {
        if (savepoint.depth >= savepoints.size() || savepoints.get(savepoint.depth) != savepoint) {
            throw new IllegalStateException("the savepoint has ended");
        }
        savepoints.subList(savepoint.depth, savepoints.size()).clear();
    }

    /// Does what has been put off until the commit, as the commit itself would.
    public void runDeferredWork() {
        if (deferred != null) {
            deferred.runAll();
        }
    }

    /// If this fails, the transaction has been aborted.
    public void commit() {
        requireOpen();
        boolean committed = false;
        try {
            runDeferredWork();
            finishCommand();
            savepoints.clear();
            for (int i = 0; i < listeners.size(); i++) {
                listeners.get(i).beforeCommit();
            }
            SerializableTransaction serializable = view.serializable();
            if (serializable != null) {
                serializable.prepareCommit();
            }
            RunningTransaction own = ids;
            if (own != null) {
                boolean waits = durability.isRequired() && (backend.commitsSynchronously() || !fates.isEmpty());
                manager.commit(own, backend.commitRecord(), waits);
            }
            committed = true;
        } finally {
            end(committed);
        }
    }

    /// Does nothing if the transaction has ended.
    public void abort() {
        if (!ended) {
            end(false);
        }
    }

    @Nullable
    RunningTransaction ids() {
        return ids;
    }

    /// How often it has rolled back to a savepoint.
    int rollbacks() {
        return rollbacks;
    }

    TransactionView view() {
        return view;
    }

    void forEachXid(LongConsumer action) {
        RunningTransaction own = ids;
        if (own != null) {
            for (int i = 0; i < own.subtransactionCount(); i++) {
                action.accept(own.subtransaction(i));
            }
            action.accept(own.xid());
        }
    }

    private boolean createdSince(int firstFate, RelationFile file) {
        return fates.subList(firstFate, fates.size()).stream()
                .anyMatch(fate -> !fate.drop() && fate.file().equals(file));
    }

    private void finishCommand() {
        while (!endOfCommand.isEmpty()) {
            endOfCommand.remove().run();
        }
    }

    private void end(boolean committed) {
        ended = true;
        RunningTransaction own = ids;
        try {
            if (own != null && !committed) {
                manager.abort(own);
            }
        } finally {
            view.finish(committed);
            settle(0, 0, committed);
            if (own != null) {
                forEachXid(locks::releaseXid);
            }
            backend.endTransaction();
        }
    }

    /// Tells the listeners and settles the files from these positions on. The outcome stands whatever they do.
    private void settle(int firstListener, int firstFate, boolean committed) {
        for (int i = firstListener, count = listeners.size(); i < count; i++) {
            try {
                if (committed) {
                    listeners.get(i).committed();
                } else {
                    listeners.removeLast().aborted();
                }
            } catch (RuntimeException e) {
                LOG.error("a transaction listener failed", e);
            }
        }
        if (firstFate < fates.size()) {
            List<FileFates.Fate> decided = fates.subList(firstFate, fates.size());
            if (!manager.isInDoubt()) {
                manager.fileFates().settle(decided, committed, durability.isRequired());
            }
            decided.clear();
        }
    }

    private LockOwner.Grant acquire(LockTag tag, LockMode mode, boolean wait) {
        requireOpen();
        LockOwner.Grant grant = locks.lockForTransaction(tag, mode, wait);
        // Whatever moves a table's rows or drops one of its indexes takes this lock first.
        if (mode == LockMode.ACCESS_EXCLUSIVE
                && grant == LockOwner.Grant.ACQUIRED
                && tag instanceof LockTag.Relation table) {
            manager.promoteSerializableReads(table.relation());
        }
        return grant;
    }

    private RunningTransaction assignedIds() {
        durability.noteWrite();
        RunningTransaction own = ids;
        if (own == null) {
            requireOpen();
            own = manager.assignXid(backend.isDistributed());
            ids = own;
            announce(own.xid());
        }
        return own;
    }

    private void announce(long xid) {
        locks.holdXid(xid);
        SerializableTransaction serializable = view.serializable();
        if (serializable != null) {
            serializable.addXid(xid);
        }
    }

    private void requireOpen() {
        if (ended) {
            throw new IllegalStateException("the transaction has ended");
        }
    }

    private static SqlException tooLate(String message) {
        return new SqlException(SqlState.ACTIVE_SQL_TRANSACTION, message);
    }
}
