package rubus.executor.session.activity;

import static rubus.catalog.setting.ConnectionSettings.IDLE_SESSION_TIMEOUT;
import static rubus.catalog.setting.TransactionSettings.IDLE_IN_TRANSACTION_SESSION_TIMEOUT;
import static rubus.catalog.setting.TransactionSettings.STATEMENT_TIMEOUT;
import static rubus.catalog.setting.TransactionSettings.TRANSACTION_TIMEOUT;

import java.util.concurrent.ScheduledExecutorService;
import rubus.catalog.setting.SettingValues;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlState;

/// The timeouts of a session's statements, transactions and idle spells. Waits for locks time themselves.
public final class Timeouts {
    private final SettingValues settings;
    private final Cancellation cancellation;
    private final Alarm statement;
    private final Alarm transaction;
    private final Alarm idle;
    private final Alarm idleInTransaction;

    public Timeouts(ScheduledExecutorService timer, SessionHandle session, SettingValues settings) {
        this.settings = settings;
        Cancellation target = session.backend().cancellation();
        cancellation = target;
        statement = new Alarm(
                timer, () -> target.cancel(SqlState.QUERY_CANCELED, "canceling statement due to statement timeout"));
        transaction = new Alarm(timer, () -> session.terminate(SqlState.TRANSACTION_TIMEOUT, "transaction timeout"));
        idle = new Alarm(timer, () -> session.terminate(SqlState.IDLE_SESSION_TIMEOUT, "idle-session timeout"));
        idleInTransaction = new Alarm(
                timer,
                () -> session.terminate(SqlState.IDLE_IN_TRANSACTION_SESSION_TIMEOUT, "idle-in-transaction timeout"));
    }

    /// May be called again for the same statement, whose time then runs on.
    public void startStatement() {
        statement.set(settings.get(STATEMENT_TIMEOUT));
    }

    public void endStatement() {
        if (statement.stop()) {
            cancellation.clear();
        }
    }

    /// May be called again in the same transaction, after the settings have changed.
    public void startTransaction() {
        if (settings.get(TRANSACTION_TIMEOUT).isZero()) {
            transaction.stop();
        } else {
            transaction.set(settings.get(TRANSACTION_TIMEOUT));
        }
    }

    public void endTransaction() {
        transaction.stop();
    }

    public void startIdling(boolean inTransaction) {
        if (inTransaction) {
            idleInTransaction.set(settings.get(IDLE_IN_TRANSACTION_SESSION_TIMEOUT));
        } else {
            idle.set(settings.get(IDLE_SESSION_TIMEOUT));
        }
    }

    public void endIdling() {
        idle.stop();
        idleInTransaction.stop();
    }
}
