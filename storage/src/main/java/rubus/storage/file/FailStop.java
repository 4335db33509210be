package rubus.storage.file;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// Stops all writing once durability is in doubt.
///
/// After a failed fsync the kernel may have dropped the dirty pages, and a second fsync would report success. Only
/// recovery from the log can tell what is on disk.
public final class FailStop {
    private static final Logger LOG = LoggerFactory.getLogger(FailStop.class);

    private final AtomicReference<@Nullable SqlException> cause = new AtomicReference<>();
    private final Consumer<SqlException> listener;

    public FailStop(Consumer<SqlException> listener) {
        this.listener = listener;
    }

    /// Records the failure and returns the error to throw.
    public SqlException stop(Throwable failure) {
        SqlException error = stopped(failure);
        if (cause.compareAndSet(null, error)) {
            LOG.error("storage has stopped", failure);
            listener.accept(error);
        }
        return error;
    }

    /// Refuses all further writing, without counting that as a failure.
    public void shutDown() {
        cause.compareAndSet(null, new SqlException(SqlState.ADMIN_SHUTDOWN, "the storage engine is closed"));
    }

    public boolean isStopped() {
        return cause.get() != null;
    }

    public void check() {
        SqlException first = cause.get();
        if (first != null) {
            throw stopped(first);
        }
    }

    private static SqlException stopped(Throwable failure) {
        return new SqlException(SqlState.IO_ERROR, String.valueOf(failure.getMessage()), failure)
                .hint("Storage has stopped. Restart the server to recover from the write-ahead log.");
    }
}
