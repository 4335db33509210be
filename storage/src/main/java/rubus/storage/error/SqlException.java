package rubus.storage.error;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// An error that ends the statement and reaches the client with its SQLSTATE.
///
/// The message is short and lower-case with no full stop; detail and hint are sentences.
public final class SqlException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final SqlState state;
    private final EnumMap<ErrorField, String> fields = new EnumMap<>(ErrorField.class);

    public SqlException(SqlState state, String message) {
        this(state, message, null);
    }

    public SqlException(SqlState state, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.state = state;
    }

    /// The error for SQL that PostgreSQL accepts and Rubus does not.
    public static SqlException notSupported(String feature) {
        return new SqlException(SqlState.FEATURE_NOT_SUPPORTED, feature + " is not supported");
    }

    public SqlState state() {
        return state;
    }

    public Map<ErrorField, String> fields() {
        return Collections.unmodifiableMap(fields);
    }

    /// Sets a field, unless code closer to the cause already has.
    public SqlException with(ErrorField field, String value) {
        fields.putIfAbsent(field, value);
        return this;
    }

    public SqlException detail(String detail) {
        return with(ErrorField.DETAIL, detail);
    }

    public SqlException hint(String hint) {
        return with(ErrorField.HINT, hint);
    }

    /// Points at a character of the statement's text, counted from 1. Zero means that the place is unknown.
    public SqlException at(int position) {
        return position > 0 ? with(ErrorField.POSITION, Integer.toString(position)) : this;
    }
}
