package rubus.executor.session;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static rubus.catalog.function.Volatility.STABLE;
import static rubus.catalog.function.Volatility.VOLATILE;
import static rubus.catalog.setting.PresetSettings.SERVER_VERSION;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_DAY;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_SECOND;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.setting.Setting;
import rubus.catalog.setting.Settings;
import rubus.catalog.type.datetime.Interval;
import rubus.catalog.type.datetime.Timestamps;
import rubus.executor.access.Signals;
import rubus.executor.session.activity.SessionHandle;
import rubus.executor.session.activity.SessionRegistry;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// Functions about the server, the calling session and other sessions.
final class SessionFunctions {
    private static final long TERMINATION_POLL_NANOS = MILLISECONDS.toNanos(5);

    private SessionFunctions() {}

    @ScalarFunction(name = "version", returns = "text", volatility = STABLE)
    static String version(FunctionContext context) {
        return "PostgreSQL %s (Rubus) on %s, Java %s, 64-bit"
                .formatted(context.settings().get(SERVER_VERSION), System.getProperty("os.arch"), Runtime.version());
    }

    @ScalarFunction(name = "current_user", returns = "name", volatility = STABLE)
    static String currentUser(FunctionContext context) {
        return context.user();
    }

    @ScalarFunction(name = "session_user", returns = "name", volatility = STABLE)
    static String sessionUser(FunctionContext context) {
        return context.sessionUser();
    }

    @ScalarFunction(name = "pg_backend_pid", returns = "int4", volatility = STABLE)
    static int processId(FunctionContext context) {
        return context.processId();
    }

    @ScalarFunction(name = "pg_postmaster_start_time", returns = "timestamptz", volatility = STABLE)
    static long serverStart(FunctionContext context) {
        return Timestamps.of(SessionContext.of(context).instance().started());
    }

    @ScalarFunction(
            name = "current_setting",
            arguments = {"text", "missing_ok bool = false"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String currentSetting(FunctionContext context, String name, boolean missingOk) {
        Settings settings = context.settings();
        return missingOk && settings.find(name) == null ? null : settings.examine(name);
    }

    @ScalarFunction(
            name = "set_config",
            arguments = {"text", "text", "bool"},
            returns = "text",
            volatility = VOLATILE)
    static String setConfig(
            FunctionContext context, @Nullable String name, @Nullable String value, @Nullable Boolean local) {
        if (name == null) {
            throw new SqlException(SqlState.NULL_VALUE_NOT_ALLOWED, "SET requires parameter name");
        }
        Settings settings = context.settings();
        Setting<?> setting = settings.assignable(name);
        if (value == null) {
            settings.reset(setting, Boolean.TRUE.equals(local));
        } else {
            settings.set(setting, value, Boolean.TRUE.equals(local));
        }
        return settings.show(setting);
    }

    @ScalarFunction(name = "pg_sleep_for", arguments = "interval", returns = "void", volatility = VOLATILE)
    static void sleepFor(FunctionContext context, Interval length) {
        sleep(
                context,
                ((double) length.spanDays() * MICROS_PER_DAY + (double) length.spanRemainder()) / MICROS_PER_SECOND);
    }

    @ScalarFunction(name = "pg_sleep_until", arguments = "timestamptz", returns = "void", volatility = VOLATILE)
    static void sleepUntil(FunctionContext context, long instant) {
        sleep(context, ((double) instant - (double) Timestamps.of(Instant.now())) / MICROS_PER_SECOND);
    }

    @ScalarFunction(name = "pg_sleep", arguments = "float8", returns = "void", volatility = VOLATILE)
    static void sleep(FunctionContext context, double seconds) {
        SessionHandle session = SessionContext.of(context).handle();
        long nanos = (long) (seconds * 1e9);
        long start = System.nanoTime();
        session.setSleeping(true);
        try {
            for (long slept = 0; slept < nanos; slept = System.nanoTime() - start) {
                context.cancellation().park(nanos - slept);
            }
        } finally {
            session.setSleeping(false);
        }
    }

    @ScalarFunction(name = "pg_cancel_backend", arguments = "int4", returns = "bool", volatility = VOLATILE)
    static boolean cancel(FunctionContext context, int processId) {
        SessionHandle target = find(context, processId);
        if (target != null) {
            Signals.requirePermission(target, "cancel", context);
            target.cancel();
            context.cancellation().check();
        }
        return target != null;
    }

    /// With a timeout, in milliseconds, it also waits for the session to be gone.
    @ScalarFunction(
            name = "pg_terminate_backend",
            arguments = {"pid int4", "timeout int8 = 0"},
            returns = "bool",
            volatility = VOLATILE)
    static boolean terminate(FunctionContext context, int processId, long timeout) {
        if (timeout < 0) {
            throw new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "\"timeout\" must not be negative");
        }
        SessionHandle target = find(context, processId);
        if (target == null) {
            return false;
        }
        Signals.requirePermission(target, "terminate", context);
        target.terminate();
        context.cancellation().check();
        long start = System.nanoTime();
        while (timeout > 0 && sessions(context).find(processId) != null) {
            if (System.nanoTime() - start > MILLISECONDS.toNanos(timeout)) {
                warn(
                        context,
                        "backend with PID %d did not terminate within %d milliseconds".formatted(processId, timeout));
                return false;
            }
            context.cancellation().park(TERMINATION_POLL_NANOS);
        }
        return true;
    }

    private static @Nullable SessionHandle find(FunctionContext context, int processId) {
        SessionHandle session = sessions(context).find(processId);
        if (session == null) {
            warn(context, "PID " + processId + " is not a PostgreSQL backend process");
        }
        return session;
    }

    private static SessionRegistry sessions(FunctionContext context) {
        return SessionContext.of(context).instance().sessions();
    }

    private static void warn(FunctionContext context, String message) {
        context.notice(Notice.warning(SqlState.WARNING, message));
    }
}
