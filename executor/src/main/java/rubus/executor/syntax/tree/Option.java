package rubus.executor.syntax.tree;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// A storage parameter, or an option of COPY, EXPLAIN, VACUUM and the like. Older spellings without parentheses become
/// the same options: `VACUUM FULL` has `full`, and `COPY ... CSV` has `format` with the value `csv`.
///
/// @param name in lower case unless it was quoted, with its namespace if it has one: `toast.fillfactor`
/// @param value a word, number or string as text; `*` for a star; null if there is none or it is a list
/// @param list the items of a value in parentheses
public record Option(String name, @Nullable String value, List<String> list, int position) {
    public Option(String name, @Nullable String value, int position) {
        this(name, value, List.of(), position);
    }

    /// The value as a switch, which is on when no value is given.
    public boolean booleanValue() {
        if (value == null && list.isEmpty()) {
            return true;
        }
        return switch (value == null ? "" : value.toLowerCase(Locale.ROOT)) {
            case "true", "on", "1" -> true;
            case "false", "off", "0" -> false;
            default -> throw new SqlException(SqlState.SYNTAX_ERROR, name + " requires a Boolean value");
        };
    }

    public String requiredValue() {
        if (value == null) {
            throw new SqlException(SqlState.SYNTAX_ERROR, name + " requires a parameter");
        }
        return value;
    }

    /// The error for an option that was given before.
    public static SqlException redundant(int position) {
        return new SqlException(SqlState.SYNTAX_ERROR, "conflicting or redundant options").at(position);
    }

    /// Fails if an earlier option has said the same thing as the one at a position.
    public static void requireFirst(@Nullable Object earlier, int position) {
        if (earlier != null) {
            throw redundant(position);
        }
    }
}
