package rubus.executor.session;

import java.io.UncheckedIOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// Turns whatever a statement threw into an error for the client.
public final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private Failures() {}

    public static SqlException translate(Throwable failure) {
        return switch (failure) {
            case SqlException expected -> expected;
            case StackOverflowError _ -> new SqlException(SqlState.STATEMENT_TOO_COMPLEX, "stack depth limit exceeded");
            case OutOfMemoryError _ ->
                new SqlException(SqlState.OUT_OF_MEMORY, "out of memory").detail(failure.getMessage() + ".");
            case UncheckedIOException _ -> logged(SqlState.IO_ERROR, "I/O error: " + failure.getCause(), failure);
            default -> logged(SqlState.INTERNAL_ERROR, "internal error: " + failure, failure);
        };
    }

    private static SqlException logged(SqlState state, String message, Throwable failure) {
        LOG.error("a statement failed unexpectedly", failure);
        return new SqlException(state, message, failure);
    }
}
