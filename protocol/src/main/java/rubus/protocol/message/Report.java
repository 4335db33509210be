package rubus.protocol.message;

import java.util.Map;

/// An error or a notice.
///
/// @param severity `FATAL`, `ERROR`, `WARNING`, `NOTICE` and so on
/// @param fields the optional parts, by the byte that labels each
public record Report(String severity, String sqlState, String message, Map<Character, String> fields) {
    private static final String FATAL = "FATAL";

    /// An error after which the connection goes on.
    public static Report error(String sqlState, String message, Map<Character, String> fields) {
        return new Report("ERROR", sqlState, message, fields);
    }

    /// The same error, as the last word on a connection.
    public Report fatal() {
        return new Report(FATAL, sqlState, message, fields);
    }

    public boolean isFatal() {
        return severity.equals(FATAL);
    }
}
