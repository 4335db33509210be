package rubus.executor.function.pattern;

import static rubus.storage.error.SqlState.INVALID_REGULAR_EXPRESSION;

import java.util.regex.Pattern;
import rubus.storage.error.SqlException;

/// A compiled regular expression, and which of the matches that start at one place PostgreSQL would choose.
record Regex(Pattern pattern, Preference preference) {
    enum Preference {
        /// The one that Java finds.
        FIRST,
        LONGEST,
        SHORTEST
    }

    static SqlException invalid(String reason) {
        return new SqlException(INVALID_REGULAR_EXPRESSION, "invalid regular expression: " + reason);
    }
}
