package rubus.regress.client;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.NativeQuery;
import org.postgresql.core.QueryExecutor;
import org.postgresql.core.SqlCommand;

/// One connection that speaks the simple query protocol. A statement's failure is a [Reply] and not an exception.
public final class Client implements AutoCloseable {
    /// How long a test waits for a server before it calls it stuck.
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final int FLAGS = QueryExecutor.QUERY_EXECUTE_AS_SIMPLE
            | QueryExecutor.QUERY_ONESHOT
            | QueryExecutor.QUERY_SUPPRESS_BEGIN
            | QueryExecutor.QUERY_BOTH_ROWS_AND_STATUS;

    private final BaseConnection connection;
    private @Nullable CompletableFuture<List<Reply>> waiting;

    public Client(Connection connection) throws SQLException {
        this.connection = connection.unwrap(BaseConnection.class);
        connection.setNetworkTimeout(Runnable::run, (int) PATIENCE.toMillis());
    }

    public List<Reply> execute(String sql) {
        ReplyCollector collector = new ReplyCollector();
        QueryExecutor executor = connection.getQueryExecutor();
        try {
            executor.execute(
                    executor.wrap(List.of(new NativeQuery(sql, SqlCommand.BLANK))), null, collector, 0, 0, FLAGS);
        } catch (SQLException e) {
            collector.handleError(e);
        }
        return collector.replies();
    }

    /// Runs a statement that must succeed, and returns its rows.
    public List<List<@Nullable String>> query(String sql) {
        List<List<@Nullable String>> values = new ArrayList<>();
        for (Reply reply : execute(sql)) {
            if (reply instanceof Reply.Failure failure) {
                throw new IllegalStateException(sql + " failed: " + failure.message());
            } else if (reply instanceof Reply.Rows rows) {
                values.addAll(rows.values());
            }
        }
        return values;
    }

    /// Runs a query for one integer.
    public long queryLong(String sql) {
        return Long.parseLong(requireNonNull(query(sql).getFirst().getFirst()));
    }

    /// Runs COPY FROM STDIN with the given data, or COPY TO STDOUT if there is none.
    public List<Reply> copy(String sql, @Nullable String data) throws IOException {
        try {
            if (data != null) {
                return List.of(new Reply.Tag("COPY " + connection.getCopyAPI().copyIn(sql, new StringReader(data))));
            }
            StringWriter text = new StringWriter();
            long rows = connection.getCopyAPI().copyOut(sql, text);
            return List.of(new Reply.CopyData(text.toString()), new Reply.Tag("COPY " + rows));
        } catch (SQLException e) {
            ReplyCollector collector = new ReplyCollector();
            collector.handleError(e);
            return collector.replies();
        }
    }

    /// Sends a statement and returns once `observer` sees it waiting for a lock, or it has ended.
    ///
    /// @return whether it is waiting; either way, [#resume] collects its answer
    public boolean startWaiting(String sql, Client observer) {
        String probe = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND pid = "
                + connection.getBackendPID();
        CompletableFuture<List<Reply>> answer =
                CompletableFuture.supplyAsync(() -> execute(sql), Thread::startVirtualThread);
        waiting = answer;
        return Polling.until(PATIENCE, () -> answer.isDone() || observer.queryLong(probe) > 0) && !answer.isDone();
    }

    public List<Reply> resume() {
        CompletableFuture<List<Reply>> answer = requireNonNull(waiting, "no statement was left waiting");
        waiting = null;
        return answer.join();
    }

    /// Drops the connection, even if a statement is still waiting on it.
    @Override
    public void close() {
        if (waiting != null) {
            connection.getQueryExecutor().abort();
        }
        connection.getQueryExecutor().close();
    }
}
