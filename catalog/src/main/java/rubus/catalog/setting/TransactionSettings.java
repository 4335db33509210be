package rubus.catalog.setting;

import static rubus.catalog.setting.Setting.Context.SUPERUSER;
import static rubus.catalog.setting.Setting.Context.USER;
import static rubus.catalog.setting.Setting.Trait.PER_TRANSACTION;
import static rubus.catalog.setting.Setting.Trait.REPORTED;
import static rubus.catalog.setting.SettingTypes.BOOLEAN;
import static rubus.catalog.setting.SettingTypes.choice;
import static rubus.catalog.setting.SettingTypes.duration;
import static rubus.catalog.setting.Unit.MILLISECONDS;

import java.time.Duration;

/// The modes of transactions, and how long their statements may take. A timeout of zero is none.
public final class TransactionSettings {
    public enum IsolationLevel {
        SERIALIZABLE,
        REPEATABLE_READ,
        READ_COMMITTED,
        READ_UNCOMMITTED;

        @Override
        public String toString() {
            return name().replace('_', ' ');
        }
    }

    public static final Setting<IsolationLevel> DEFAULT_TRANSACTION_ISOLATION = new Setting<>(
            "default_transaction_isolation",
            choice(IsolationLevel.class),
            IsolationLevel.READ_COMMITTED,
            USER,
            "The isolation level of a new transaction.");

    public static final Setting<Boolean> DEFAULT_TRANSACTION_READ_ONLY = new Setting<>(
            "default_transaction_read_only", BOOLEAN, false, USER, "Whether a new transaction is read-only.", REPORTED);

    public static final Setting<Boolean> DEFAULT_TRANSACTION_DEFERRABLE = new Setting<>(
            "default_transaction_deferrable", BOOLEAN, false, USER, "Whether a new transaction is deferrable.");

    public static final Setting<IsolationLevel> TRANSACTION_ISOLATION = new Setting<>(
            "transaction_isolation",
            choice(IsolationLevel.class),
            IsolationLevel.READ_COMMITTED,
            USER,
            "The isolation level of this transaction.",
            PER_TRANSACTION);

    public static final Setting<Boolean> TRANSACTION_READ_ONLY = new Setting<>(
            "transaction_read_only", BOOLEAN, false, USER, "Whether this transaction is read-only.", PER_TRANSACTION);

    public static final Setting<Boolean> TRANSACTION_DEFERRABLE = new Setting<>(
            "transaction_deferrable",
            BOOLEAN,
            false,
            USER,
            "Whether this transaction, if serializable and read-only, waits until it cannot fail.",
            PER_TRANSACTION);

    public static final Setting<Duration> STATEMENT_TIMEOUT = new Setting<>(
            "statement_timeout",
            duration(MILLISECONDS, 0, Integer.MAX_VALUE),
            Duration.ZERO,
            USER,
            "Cancels a statement that runs for this long.");

    public static final Setting<Duration> LOCK_TIMEOUT = new Setting<>(
            "lock_timeout",
            duration(MILLISECONDS, 0, Integer.MAX_VALUE),
            Duration.ZERO,
            USER,
            "Cancels a statement that waits this long for a lock.");

    public static final Setting<Duration> TRANSACTION_TIMEOUT = new Setting<>(
            "transaction_timeout",
            duration(MILLISECONDS, 0, Integer.MAX_VALUE),
            Duration.ZERO,
            USER,
            "Ends a session whose transaction lasts this long.");

    public static final Setting<Duration> IDLE_IN_TRANSACTION_SESSION_TIMEOUT = new Setting<>(
            "idle_in_transaction_session_timeout",
            duration(MILLISECONDS, 0, Integer.MAX_VALUE),
            Duration.ZERO,
            USER,
            "Ends a session that is idle in a transaction for this long.");

    public static final Setting<Duration> DEADLOCK_TIMEOUT = new Setting<>(
            "deadlock_timeout",
            duration(MILLISECONDS, 1, Integer.MAX_VALUE),
            Duration.ofSeconds(1),
            SUPERUSER,
            "The wait for a lock before looking for a deadlock.");

    private TransactionSettings() {}
}
