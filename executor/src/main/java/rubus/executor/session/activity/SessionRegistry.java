package rubus.executor.session.activity;

import java.security.SecureRandom;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.transaction.TransactionManager;

/// The open sessions of a server.
public final class SessionRegistry {
    private final TransactionManager transactions;
    private final int limit;
    private final SecureRandom secrets = new SecureRandom();

    // Guarded by this.
    private final Map<Integer, SessionHandle> byProcessId = new LinkedHashMap<>();
    private boolean shuttingDown;

    public SessionRegistry(TransactionManager transactions, int limit) {
        this.transactions = transactions;
        this.limit = limit;
    }

    /// Gives a new session its place in the engine, if there is room.
    ///
    /// @param hangUp ends the session's connection for the given reason; any thread may call it
    public synchronized SessionHandle admit(SessionHandle.Identity identity, Consumer<SqlException> hangUp) {
        if (shuttingDown) {
            throw new SqlException(SqlState.CANNOT_CONNECT_NOW, "the database system is shutting down");
        }
        long clients = byProcessId.values().stream()
                .filter(open -> !open.identity().background())
                .count();
        if (clients >= limit && !identity.background()) {
            throw new SqlException(SqlState.TOO_MANY_CONNECTIONS, "sorry, too many clients already");
        }
        SessionHandle session =
                new SessionHandle(identity, transactions.connect(new Cancellation()), secrets.nextInt(), hangUp);
        byProcessId.put(session.backend().pid(), session);
        return session;
    }

    /// Releases all that the session holds in the engine, and its place.
    public void remove(SessionHandle session) {
        try {
            session.backend().close();
        } finally {
            synchronized (this) {
                byProcessId.remove(session.backend().pid(), session);
            }
        }
    }

    public synchronized @Nullable SessionHandle find(int processId) {
        return byProcessId.get(processId);
    }

    public synchronized List<SessionHandle> all() {
        return List.copyOf(byProcessId.values());
    }

    /// Acts on a client's cancel request.
    public void cancel(int processId, int secret) {
        SessionHandle session = find(processId);
        if (session != null && session.secret() == secret) {
            session.cancel();
        }
    }

    /// Admits no more sessions and tells the open ones to end.
    public synchronized void shutDown() {
        shuttingDown = true;
        byProcessId.values().forEach(SessionHandle::terminate);
    }
}
