package rubus.storage.error;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A message for the client that does not end the statement.
public record Notice(Severity severity, String code, String message, Map<ErrorField, String> fields) {
    public Notice(Severity severity, SqlState state, String message, @Nullable String detail) {
        this(severity, state.code(), message, detail == null ? Map.of() : Map.of(ErrorField.DETAIL, detail));
    }
    /// In rising order, as `client_min_messages` ranks them. INFO is sent whatever that setting says.
    public enum Severity {
        DEBUG,
        LOG,
        NOTICE,
        WARNING,
        INFO
    }

    public static Notice info(String message) {
        return new Notice(Severity.INFO, SqlState.SUCCESSFUL_COMPLETION, message, null);
    }

    public static Notice notice(String message) {
        return new Notice(Severity.NOTICE, SqlState.SUCCESSFUL_COMPLETION, message, null);
    }

    public static Notice warning(SqlState state, String message) {
        return new Notice(Severity.WARNING, state, message, null);
    }
}
