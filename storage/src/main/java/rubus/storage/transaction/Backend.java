package rubus.storage.transaction;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.PageEdit;
import rubus.storage.error.Cancellation;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockOwner;
import rubus.storage.lock.LockTag;
import rubus.storage.wal.WalRecord;

/// A session's place in the engine. Used by one thread at a time; the getters may be called by any.
public final class Backend implements AutoCloseable {
    private final TransactionManager manager;
    private volatile @Nullable Progress progress;
    private final Map<Class<?>, Object> services = new HashMap<>();
    private final LockOwner locks;
    private final Cancellation cancellation;
    private final PageEdit edit;
    private final WalRecord commitRecord = new WalRecord();
    private final OpenSnapshots snapshots;

    private volatile @Nullable Transaction transaction;
    private boolean synchronousCommit = true;
    private boolean distributed = true;
    private Function<String, @Nullable Object> settings = _ -> null;

    Backend(TransactionManager manager, LockOwner locks, Cancellation cancellation, PageEdit edit) {
        this.manager = manager;
        this.locks = locks;
        this.cancellation = cancellation;
        this.edit = edit;
        this.snapshots = new OpenSnapshots(manager);
    }

    @Nullable
    Progress progress() {
        return progress;
    }

    void setProgress(@Nullable Progress current) {
        progress = current;
    }

    public int pid() {
        return locks.pid();
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    public TransactionManager manager() {
        return manager;
    }

    public Transaction begin(Isolation isolation) {
        if (transaction != null) {
            throw new IllegalStateException("the session already has a transaction");
        }
        locks.beginTransaction();
        Transaction begun = new Transaction(this, isolation);
        transaction = begun;
        return begun;
    }

    /// Zero waits for ever.
    public void setLockTimeout(long milliseconds) {
        locks.setLockTimeout(milliseconds);
    }

    public void setDeadlockTimeout(long milliseconds) {
        locks.setDeadlockTimeout(milliseconds);
    }

    /// Without it a commit returns before it is durable, unless it creates or drops files.
    public void setSynchronousCommit(boolean synchronous) {
        synchronousCommit = synchronous;
    }

    /// Whether a transaction that writes gets a distributed id. It does, except on a utility connection.
    public void setDistributed(boolean distributed) {
        this.distributed = distributed;
    }

    /// Lets access methods read the session's settings, by name.
    public void setSettings(Function<String, @Nullable Object> values) {
        settings = values;
    }

    /// The session's value of a setting, which has the class of `otherwise`; or that, if there is no session.
    @SuppressWarnings("unchecked")
    public <T> T setting(String name, T otherwise) {
        Object value = settings.apply(name);
        return value == null ? otherwise : (T) value;
    }

    /// Lends storage something that only the session can do.
    public <T> void provide(Class<T> kind, T service) {
        services.put(kind, service);
    }

    /// What the session has [provided][#provide].
    public <T> T service(Class<T> kind) {
        return kind.cast(requireNonNull(services.get(kind), kind::getName));
    }

    /// The running transaction's top-level id, or [Xid#INVALID].
    public long xid() {
        RunningTransaction ids = ids();
        return ids == null ? Xid.INVALID : ids.xid();
    }

    /// The oldest id that an open snapshot needs, or [Xid#INVALID].
    public long xmin() {
        return snapshots.xmin();
    }

    /// The running transaction's distributed id, or [Xid#INVALID].
    public long distributedXid() {
        RunningTransaction ids = ids();
        return ids == null ? Xid.INVALID : ids.distributedXid();
    }

    /// The oldest distributed id that was running when this session's was assigned, or [Xid#INVALID].
    public long distributedXmin() {
        RunningTransaction ids = ids();
        return ids == null ? Xid.INVALID : ids.distributedXmin();
    }

    /// The lock that the session is waiting for.
    public @Nullable LockTag awaitedLock() {
        return locks.awaitedLock();
    }

    /// Takes a lock that outlives transactions. Such locks are counted.
    public void lockForSession(LockTag tag, LockMode mode) {
        locks.lockForSession(tag, mode, true);
    }

    public boolean tryLockForSession(LockTag tag, LockMode mode) {
        return locks.lockForSession(tag, mode, false) != LockOwner.Grant.REFUSED;
    }

    /// Returns false if the session does not hold the lock.
    public boolean unlockForSession(LockTag tag, LockMode mode) {
        return locks.unlockForSession(tag, mode);
    }

    /// Releases the session-level advisory locks.
    public void unlockAllForSession() {
        locks.unlockForSession(tag -> tag instanceof LockTag.Advisory);
    }

    /// Aborts the open transaction and releases every lock.
    @Override
    public void close() {
        try {
            Transaction open = transaction;
            if (open != null) {
                open.abort();
            }
        } finally {
            locks.close();
            manager.disconnect(this);
        }
    }

    @Nullable
    Transaction transaction() {
        return transaction;
    }

    Function<String, @Nullable Object> settings() {
        return settings;
    }

    LockOwner locks() {
        return locks;
    }

    OpenSnapshots snapshots() {
        return snapshots;
    }

    PageEdit edit() {
        return edit;
    }

    WalRecord commitRecord() {
        return commitRecord;
    }

    boolean commitsSynchronously() {
        return synchronousCommit;
    }

    public boolean isDistributed() {
        return distributed;
    }

    void endTransaction() {
        transaction = null;
        snapshots.closeAll();
        locks.endTransaction();
    }

    private @Nullable RunningTransaction ids() {
        Transaction open = transaction;
        return open == null ? null : open.ids();
    }

    /// Offers what another backend of the same thread does.
    void provideAs(Backend other) {
        services.putAll(other.services);
    }
}
