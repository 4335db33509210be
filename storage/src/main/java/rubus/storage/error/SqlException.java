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
    private final String code;
    private final EnumMap<ErrorField, String> fields = new EnumMap<>(ErrorField.class);

    public SqlException(SqlState state, String message) {
        this(state, message, null);
    }

    public SqlException(SqlState state, String message, @Nullable Throwable cause) {
        this(state, state.code(), message, cause);
    }

    private SqlException(SqlState state, String code, String message, @Nullable Throwable cause) {
        super(message, cause, true, !isEveryday(code));
        this.state = state;
        this.code = code;
    }

    /// Bad data, broken constraints and RAISE are caught in loops, and a stack trace would be most of their cost.
    private static boolean isEveryday(String code) {
        return code.startsWith("22") || code.startsWith("23") || code.startsWith("P0");
    }

    /// An error that a user's routine raises, with a SQLSTATE that the user may have made up.
    public static SqlException withCode(String code, String message) {
        return new SqlException(SqlState.RAISE_EXCEPTION, code, message, null);
    }

    /// The error for SQL that PostgreSQL accepts and Rubus does not.
    public static SqlException notSupported(String feature) {
        return new SqlException(SqlState.FEATURE_NOT_SUPPORTED, feature + " is not supported");
    }

    public SqlState state() {
        return state;
    }

    /// The SQLSTATE that the client gets. It is that of [#state], unless a user's routine has chosen it.
    public String code() {
        return code;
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

    /// Adds a line to the context, which goes from the cause outwards.
    public SqlException inContext(String line) {
        fields.merge(ErrorField.CONTEXT, line, (inner, outer) -> inner + "\n" + outer);
        return this;
    }

    /// Moves the position, if there is one, for text that stands elsewhere in some other text.
    public SqlException shiftedBy(int characters) {
        String position = fields.remove(ErrorField.POSITION);
        return position == null ? this : at(Math.max(1, Integer.parseInt(position) + characters));
    }

    /// Says that the position, if there is one, is in this text and not in the client's statement.
    public SqlException inQuery(String text) {
        String position = fields.remove(ErrorField.POSITION);
        return position == null
                ? this
                : with(ErrorField.INTERNAL_POSITION, position).with(ErrorField.INTERNAL_QUERY, text);
    }
}
