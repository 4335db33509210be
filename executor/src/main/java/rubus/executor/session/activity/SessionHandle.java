package rubus.executor.session.activity;

import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.function.Consumer;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Database;
import rubus.catalog.schema.Role;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.transaction.Backend;
import rubus.storage.vector.Bytes;

/// The part of a session that any thread may look at or act on.
public final class SessionHandle {
    /// What stays the same for as long as a session lasts.
    ///
    /// @param address null on a Unix socket
    /// @param segment the one that a utility connection sees, or −1
    public record Identity(
            Role role,
            Database database,
            @Nullable InetSocketAddress address,
            @Nullable SSLSession tls,
            int segment,
            boolean background) {}

    public enum State {
        ACTIVE("active"),
        IDLE("idle"),
        IDLE_IN_TRANSACTION("idle in transaction"),
        IDLE_IN_FAILED_TRANSACTION("idle in transaction (aborted)");

        private final String label;

        State(String label) {
            this.label = label;
        }

        /// The words in `pg_stat_activity.state`.
        public String label() {
            return label;
        }
    }

    /// What a session is doing, and since when.
    ///
    /// @param query the running request's text, or else the last one's
    public record Status(State state, Instant since, Bytes query, Instant queryStart) {}

    private final Identity identity;
    private final Backend backend;
    private final int secret;
    private final Consumer<SqlException> hangUp;
    private final Instant started = Instant.now();
    private final long threadId = Thread.currentThread().threadId();
    private volatile Status status = new Status(State.IDLE, started, Bytes.EMPTY, started);
    private volatile @Nullable Instant transactionStart;
    private volatile String applicationName = "";
    private volatile boolean sleeping;

    SessionHandle(Identity identity, Backend backend, int secret, Consumer<SqlException> hangUp) {
        this.identity = identity;
        this.backend = backend;
        this.secret = secret;
        this.hangUp = hangUp;
    }

    public Identity identity() {
        return identity;
    }

    public Backend backend() {
        return backend;
    }

    /// The thread that opened the session, and runs it.
    long threadId() {
        return threadId;
    }

    /// What a cancel request has to quote.
    public int secret() {
        return secret;
    }

    public Instant started() {
        return started;
    }

    public Status status() {
        return status;
    }

    public void becomeActive(Bytes query) {
        Instant now = Instant.now();
        status = new Status(State.ACTIVE, now, query, now);
    }

    public void becomeIdle(State state) {
        Status last = status;
        status = new Status(state, Instant.now(), last.query, last.queryStart);
    }

    /// Null outside a transaction.
    public @Nullable Instant transactionStart() {
        return transactionStart;
    }

    public void setTransactionStart(@Nullable Instant transactionStart) {
        this.transactionStart = transactionStart;
    }

    public String applicationName() {
        return applicationName;
    }

    public void setApplicationName(String applicationName) {
        this.applicationName = applicationName;
    }

    /// Whether it is in `pg_sleep`.
    public boolean isSleeping() {
        return sleeping;
    }

    public void setSleeping(boolean sleeping) {
        this.sleeping = sleeping;
    }

    /// Fails the running statement, if there is one.
    public void cancel() {
        backend.cancellation().cancel(SqlState.QUERY_CANCELED, "canceling statement due to user request");
    }

    /// Ends the session as `pg_terminate_backend` and a shutdown do.
    public void terminate() {
        terminate(SqlState.ADMIN_SHUTDOWN, "administrator command");
    }

    void terminate(SqlState state, String cause) {
        String message = "terminating connection due to " + cause;
        hangUp.accept(new SqlException(state, message));
        backend.cancellation().terminate(state, message);
    }
}
