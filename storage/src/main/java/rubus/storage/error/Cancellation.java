package rubus.storage.error;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/// Lets any thread ask a session to stop. The session notices between batches and in every wait.
///
/// Threads are never interrupted, because an interrupt closes the `FileChannel` that the thread is using.
public final class Cancellation {
    private record Request(SqlState state, String message, boolean endsSession) {}

    private volatile @Nullable Request request;
    private volatile @Nullable Thread sleeper;

    /// Fails the running statement.
    public void cancel(SqlState state, String message) {
        post(new Request(state, message, false));
    }

    /// Fails the running statement and every later one.
    public void terminate(SqlState state, String message) {
        post(new Request(state, message, true));
    }

    public boolean isTerminated() {
        Request pending = request;
        return pending != null && pending.endsSession;
    }

    /// Forgets a cancel request, which must not outlive the statement it was meant for.
    public void clear() {
        if (request != null) {
            synchronized (this) {
                if (!isTerminated()) {
                    request = null;
                }
            }
        }
    }

    /// Throws if the statement should stop.
    public void check() {
        Request pending = request;
        if (pending != null) {
            throw new SqlException(pending.state, pending.message);
        }
    }

    /// Parks for at most `nanos` and throws if the statement should stop. Like any park, it may return early.
    public void park(long nanos) {
        sleeper = Thread.currentThread();
        try {
            check();
            LockSupport.parkNanos(this, nanos);
            check();
        } finally {
            sleeper = null;
        }
    }

    private synchronized void post(Request next) {
        if (!isTerminated()) {
            request = next;
        }
        LockSupport.unpark(sleeper);
    }
}
