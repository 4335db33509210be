package rubus.protocol.message;

import java.util.Map;

/// An error that is already worded for the client, as are those that the protocol finds in what the client sent.
public final class ProtocolException extends RuntimeException {
    public static final String PROTOCOL_VIOLATION = "08P01";
    public static final String FEATURE_NOT_SUPPORTED = "0A000";
    public static final String CHARACTER_NOT_IN_REPERTOIRE = "22021";
    public static final String INVALID_PARAMETER_VALUE = "22023";
    public static final String INVALID_AUTHORIZATION_SPECIFICATION = "28000";
    public static final String INVALID_PASSWORD = "28P01";
    public static final String SYNTAX_ERROR = "42601";
    public static final String OUT_OF_MEMORY = "53200";
    public static final String QUERY_CANCELED = "57014";

    private static final long serialVersionUID = 1;

    private final transient Report report;

    public ProtocolException(String sqlState, String message) {
        this(Report.error(sqlState, message, Map.of()));
    }

    public ProtocolException(Report report) {
        super(report.message());
        this.report = report;
    }

    /// A message is malformed, but it is clear where the next one starts.
    public static ProtocolException violation(String message) {
        return new ProtocolException(PROTOCOL_VIOLATION, message);
    }

    /// The two sides no longer agree on where they are, so the connection has to end.
    public static ProtocolException lostTrack(String message) {
        return fatal(PROTOCOL_VIOLATION, message);
    }

    static ProtocolException fatal(String sqlState, String message) {
        return new ProtocolException(Report.error(sqlState, message, Map.of()).fatal());
    }

    public Report report() {
        return report;
    }
}
