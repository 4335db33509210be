package rubus.executor.session;

import static rubus.catalog.setting.ClientSettings.APPLICATION_NAME;
import static rubus.catalog.setting.TransactionSettings.DEADLOCK_TIMEOUT;
import static rubus.catalog.setting.TransactionSettings.LOCK_TIMEOUT;
import static rubus.catalog.setting.TransactionSettings.TRANSACTION_DEFERRABLE;
import static rubus.catalog.setting.TransactionSettings.TRANSACTION_ISOLATION;
import static rubus.catalog.setting.TransactionSettings.TRANSACTION_READ_ONLY;
import static rubus.catalog.setting.WalSettings.SYNCHRONOUS_COMMIT;
import static rubus.storage.error.SqlState.ACTIVE_SQL_TRANSACTION;
import static rubus.storage.error.SqlState.IN_FAILED_SQL_TRANSACTION;
import static rubus.storage.error.SqlState.NO_ACTIVE_SQL_TRANSACTION;
import static rubus.storage.error.SqlState.S_E_INVALID_SPECIFICATION;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.Settings;
import rubus.catalog.setting.TransactionSettings.IsolationLevel;
import rubus.catalog.setting.WalSettings.SynchronousCommit;
import rubus.executor.session.activity.SessionHandle;
import rubus.executor.session.activity.Timeouts;
import rubus.executor.session.statement.Portals;
import rubus.executor.syntax.tree.TransactionControl.Modes;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.transaction.Backend;
import rubus.storage.transaction.Isolation;
import rubus.storage.transaction.Savepoint;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.Xid;

/// A session's transaction, and with it the settings and portals that share its fate.
///
/// | from                       | by                                | to       |
/// |----------------------------|-----------------------------------|----------|
/// | IDLE                       | [#startStatement]                 | SINGLE   |
/// | SINGLE                     | [#expectMore]                     | IMPLICIT |
/// | SINGLE, IMPLICIT           | [#endImplicit], [#fail]           | IDLE     |
/// | SINGLE, IMPLICIT           | [#makeExplicit]                   | EXPLICIT |
/// | EXPLICIT                   | [#fail]                           | FAILED   |
/// | FAILED                     | [#rollbackTo]                     | EXPLICIT |
/// | any                        | [#commit], [#rollback]            | IDLE     |
///
/// An error rolls back at once, to the latest savepoint if there is one, so a failed block holds no lock that it took
/// since.
final class TransactionBlock {
    enum State {
        IDLE,
        /// In a transaction that was started for one statement.
        SINGLE,
        /// In one that the statements of a Query message share, or those before a Sync.
        IMPLICIT,
        /// After BEGIN.
        EXPLICIT,
        /// After an error in an explicit block, which can only be rolled back.
        FAILED
    }

    private record Mark(String name, Savepoint savepoint, int settings, long portals) {}

    /// Writers are warned when this few ids are left, as in PostgreSQL.
    private static final long FEW_XIDS = 37_000_000;

    private final SessionHandle session;
    private final Consumer<Notice> notices;
    private final Settings settings;
    private final Portals portals;
    private final Timeouts timeouts;
    private final List<Mark> savepoints = new ArrayList<>();
    private State state = State.IDLE;

    /// Null when idle, and when failed without a savepoint.
    private @Nullable Transaction transaction;

    private Runnable lastWork = () -> {};
    private long firstPortal;
    private boolean endsWithStatement;
    private long appliedSettings = -1;

    /// Those of a failed transaction that has been rolled back, for AND CHAIN.
    private @Nullable Modes failedModes;

    TransactionBlock(
            SessionHandle session, Settings settings, Portals portals, Timeouts timeouts, Consumer<Notice> notices) {
        this.notices = notices;
        this.session = session;
        this.settings = settings;
        this.portals = portals;
        this.timeouts = timeouts;
    }

    State state() {
        return state;
    }

    Transaction transaction() {
        if (transaction == null) {
            throw new IllegalStateException("no transaction is running");
        }
        return transaction;
    }

    boolean isInBlock() {
        return state != State.IDLE && state != State.SINGLE;
    }

    boolean isExplicit() {
        return state == State.EXPLICIT || state == State.FAILED;
    }

    boolean hasSavepoint() {
        return !savepoints.isEmpty();
    }

    Modes modes() {
        if (failedModes != null) {
            return failedModes;
        }
        return new Modes(
                settings.show(TRANSACTION_ISOLATION),
                settings.get(TRANSACTION_READ_ONLY),
                settings.get(TRANSACTION_DEFERRABLE));
    }

    /// Completes the writes of a statement that has succeeded, so that a failure to do so is still its own.
    void endCommand() {
        if (transaction != null) {
            transaction.advanceCommand();
        }
    }

    /// Starts a transaction if there is none, and lets the statement see what earlier ones did.
    void startStatement() {
        if (state == State.IDLE) {
            begin();
        } else if (transaction != null) {
            transaction.advanceCommand();
        }
        applySettings();
    }

    /// Says that the transaction is not one statement's alone.
    void expectMore() {
        if (state == State.SINGLE) {
            state = State.IMPLICIT;
        }
    }

    /// Whether the running statement has to be committed without waiting for a Sync.
    boolean endsWithStatement() {
        return endsWithStatement;
    }

    /// Commits, unless the client has said BEGIN.
    void endImplicit() {
        if (state == State.SINGLE || state == State.IMPLICIT) {
            commit();
        }
    }

    void makeExplicit() {
        state = State.EXPLICIT;
    }

    /// Has some work done at the end of every transaction that commits, once its cursors are closed.
    void beforeEachCommit(Runnable work) {
        lastWork = work;
    }

    void commit() {
        // Whatever fails from here on ends the block.
        state = State.SINGLE;
        transaction().runDeferredWork();
        portals.holdOrClose();
        lastWork.run();
        applySettings();
        warnOfWraparound();
        transaction().commit();
        settings.commit();
        end();
    }

    void commitAndBegin() {
        endAndBegin(true);
    }

    /// Goes on to another transaction in the middle of a statement.
    void endAndBegin(boolean commit) {
        if (commit) {
            commit();
        } else {
            rollback();
        }
        startStatement();
        endsWithStatement = true;
    }

    void rollback() {
        try {
            portals.closeSince(firstPortal);
        } finally {
            if (transaction != null) {
                transaction.abort();
            }
            settings.rollback();
            end();
        }
    }

    /// Undoes what an error has to undo.
    void fail() {
        if (!isExplicit()) {
            rollback();
        } else if (hasSavepoint()) {
            undo(savepoints.getLast());
            state = State.FAILED;
        } else {
            Modes modes = modes();
            rollback();
            failedModes = modes;
            state = State.FAILED;
        }
    }

    void savepoint(String name) {
        savepoints.add(new Mark(name, transaction().savepoint(), settings.mark(), portals.mark()));
    }

    void release(String name) {
        int index = indexOf(name);
        transaction().release(savepoints.get(index).savepoint);
        savepoints.subList(index, savepoints.size()).clear();
    }

    void rollbackTo(String name) {
        int index = indexOf(name);
        savepoints.subList(index + 1, savepoints.size()).clear();
        undo(savepoints.get(index));
        state = State.EXPLICIT;
    }

    /// Rolls back to a savepoint and ends it, in a transaction that goes on as it was.
    void undoAndRelease(String name) {
        undo(savepoints.get(indexOf(name)));
        release(name);
        applySettings();
    }

    void requireNotFailed() {
        if (state == State.FAILED) {
            throw new SqlException(
                    IN_FAILED_SQL_TRANSACTION,
                    "current transaction is aborted, commands ignored until end of transaction block");
        }
    }

    void requireBlock(String command) {
        if (!isInBlock()) {
            throw new SqlException(NO_ACTIVE_SQL_TRANSACTION, needsBlock(command));
        }
    }

    void requireExplicitBlock(String command) {
        if (!isExplicit()) {
            throw new SqlException(NO_ACTIVE_SQL_TRANSACTION, needsBlock(command));
        }
    }

    void requireOutsideBlock(String command) {
        if (isInBlock()) {
            throw new SqlException(ACTIVE_SQL_TRANSACTION, command + " cannot run inside a transaction block");
        }
        endsWithStatement = true;
    }

    static String needsBlock(String command) {
        return command + " can only be used in transaction blocks";
    }

    static Isolation isolation(IsolationLevel level) {
        return switch (level) {
            case READ_UNCOMMITTED, READ_COMMITTED -> Isolation.READ_COMMITTED;
            case REPEATABLE_READ -> Isolation.REPEATABLE_READ;
            case SERIALIZABLE -> Isolation.SERIALIZABLE;
        };
    }

    private void begin() {
        transaction = session.backend().begin(isolation(settings.get(TRANSACTION_ISOLATION)));
        state = State.SINGLE;
        session.setTransactionStart(session.status().queryStart());
        configureTransaction(transaction);
    }

    private void end() {
        transaction = null;
        state = State.IDLE;
        savepoints.clear();
        firstPortal = portals.mark();
        endsWithStatement = false;
        failedModes = null;
        timeouts.endTransaction();
        session.setTransactionStart(null);
        applySettings();
    }

    private void undo(Mark mark) {
        portals.closeSince(mark.portals);
        transaction().rollbackTo(mark.savepoint);
        settings.rollbackTo(mark.settings);
    }

    private int indexOf(String name) {
        for (int i = savepoints.size() - 1; i >= 0; i--) {
            if (savepoints.get(i).name.equals(name)) {
                return i;
            }
        }
        throw new SqlException(S_E_INVALID_SPECIFICATION, "savepoint \"" + name + "\" does not exist");
    }

    /// Passes changed settings on to the parts that cannot read them.
    void applySettings() {
        if (appliedSettings == settings.version()) {
            return;
        }
        appliedSettings = settings.version();
        Backend backend = session.backend();
        backend.setLockTimeout(settings.get(LOCK_TIMEOUT).toMillis());
        backend.setDeadlockTimeout(settings.get(DEADLOCK_TIMEOUT).toMillis());
        backend.setSynchronousCommit(settings.get(SYNCHRONOUS_COMMIT) != SynchronousCommit.OFF);
        session.setApplicationName(settings.get(APPLICATION_NAME));
        if (transaction != null) {
            configureTransaction(transaction);
        }
    }

    private void configureTransaction(Transaction running) {
        timeouts.startTransaction();
        if (running.isolation() == Isolation.SERIALIZABLE && !running.hasTakenSnapshot() && !hasSavepoint()) {
            running.declareReadOnly(settings.get(TRANSACTION_READ_ONLY), settings.get(TRANSACTION_DEFERRABLE));
        }
    }

    private void warnOfWraparound() {
        Backend backend = session.backend();
        if (backend.xid() != Xid.INVALID && backend.manager().remainingXids() < FEW_XIDS) {
            notices.accept(Notice.warning(
                    SqlState.WARNING,
                    "every database must be vacuumed within "
                            + backend.manager().remainingXids() + " transactions"));
        }
    }
}
