package rubus.executor.session;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rubus.catalog.setting.LogSettings;
import rubus.executor.session.activity.SessionHandle;
import rubus.executor.session.statement.Source;
import rubus.executor.syntax.tree.AccessControl;

/// Logs the statements that take as long as `log_min_duration_statement` says.
final class StatementLog {
    private static final Logger LOG = LoggerFactory.getLogger("rubus.statements");
    private static final double NANOS_PER_MILLI = 1e6;

    private final SessionContext context;
    private long settingsVersion = -1;
    private long thresholdNanos;
    private long started;

    /// Null unless a statement is being timed.
    private @Nullable Source running;

    StatementLog(SessionContext context) {
        this.context = context;
    }

    void start(Source source) {
        if (settingsVersion != context.settings().version()) {
            settingsVersion = context.settings().version();
            thresholdNanos = context.settings()
                    .get(LogSettings.LOG_MIN_DURATION_STATEMENT)
                    .toNanos();
        }
        running = thresholdNanos < 0 ? null : source;
        started = running == null ? 0 : System.nanoTime();
    }

    void end() {
        Source source = running;
        long elapsed = source == null ? 0 : System.nanoTime() - started;
        if (source != null && elapsed >= thresholdNanos) {
            SessionHandle.Identity who = context.handle().identity();
            LOG.info(
                    "[{}] {}@{} duration: {} ms  statement: {}",
                    context.processId(),
                    who.role().name(),
                    who.database().name(),
                    String.format(Locale.ROOT, "%.3f", elapsed / NANOS_PER_MILLI),
                    text(source));
        }
        running = null;
    }

    /// Further lines are indented, so that none can pass for an entry of its own.
    private static String text(Source source) {
        boolean mayHoldPassword = !source.isPlannable()
                && (source.tree() instanceof AccessControl.CreateRole
                        || source.tree() instanceof AccessControl.AlterRole);
        return mayHoldPassword
                ? "CREATE or ALTER ROLE, whose text is withheld"
                : source.lexed().text().replaceAll("\\R", "\n\t");
    }
}
