package rubus.regress.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Field;
import org.postgresql.core.Query;
import org.postgresql.core.ResultCursor;
import org.postgresql.core.ResultHandlerBase;
import org.postgresql.core.Tuple;
import org.postgresql.util.PSQLException;
import org.postgresql.util.PSQLWarning;
import org.postgresql.util.ServerErrorMessage;

/// Listens beneath JDBC, which hides command tags and the order of rows and notices.
final class ReplyCollector extends ResultHandlerBase {
    private final List<Reply> replies = new ArrayList<>();

    List<Reply> replies() {
        return replies;
    }

    @Override
    public void handleResultRows(Query query, Field[] fields, List<Tuple> tuples, @Nullable ResultCursor cursor) {
        List<Reply.Column> columns = Stream.of(fields)
                .map(field -> new Reply.Column(field.getColumnLabel(), field.getOID(), field.getMod()))
                .toList();
        replies.add(new Reply.Rows(
                columns, tuples.stream().map(ReplyCollector::values).toList()));
    }

    @Override
    public void handleCommandStatus(String status, long updateCount, long insertOid) {
        replies.add(new Reply.Tag(status));
    }

    @Override
    public void handleWarning(SQLWarning warning) {
        if (warning instanceof PSQLWarning fromServer) {
            ServerErrorMessage notice = requireNonNull(fromServer.getServerErrorMessage());
            replies.add(new Reply.Notice(
                    String.valueOf(notice.getSeverity()),
                    String.valueOf(notice.getSQLState()),
                    String.valueOf(notice.getMessage()),
                    notice.getDetail()));
        }
    }

    @Override
    public void handleError(SQLException error) {
        ServerErrorMessage fromServer = error instanceof PSQLException known ? known.getServerErrorMessage() : null;
        String message = fromServer != null ? fromServer.getMessage() : error.getMessage();
        replies.add(new Reply.Failure(String.valueOf(error.getSQLState()), String.valueOf(message)));
    }

    private static List<@Nullable String> values(Tuple tuple) {
        List<@Nullable String> values = new ArrayList<>();
        for (int i = 0; i < tuple.fieldCount(); i++) {
            byte[] value = tuple.get(i);
            values.add(value == null ? null : new String(value, UTF_8));
        }
        return values;
    }
}
