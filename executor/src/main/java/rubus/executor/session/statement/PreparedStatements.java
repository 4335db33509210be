package rubus.executor.session.statement;

import static rubus.storage.error.SqlState.DUPLICATE_PSTATEMENT;
import static rubus.storage.error.SqlState.INVALID_SQL_STATEMENT_NAME;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;

/// A session's prepared statements. SQL and the protocol share their names, and they outlive transactions.
public final class PreparedStatements {
    private final Map<String, PreparedStatement> named = new HashMap<>();
    private @Nullable PreparedStatement unnamed;

    /// The empty name is that of the unnamed statement, which is replaced without complaint.
    public void add(String name, PreparedStatement statement) {
        if (name.isEmpty()) {
            unnamed = statement;
        } else if (named.putIfAbsent(name, statement) != null) {
            throw new SqlException(DUPLICATE_PSTATEMENT, "prepared statement \"" + name + "\" already exists");
        }
    }

    public @Nullable PreparedStatement find(String name) {
        return name.isEmpty() ? unnamed : named.get(name);
    }

    public PreparedStatement get(String name) {
        PreparedStatement statement = find(name);
        if (statement == null) {
            String subject = name.isEmpty() ? "unnamed prepared statement" : "prepared statement \"" + name + "\"";
            throw new SqlException(INVALID_SQL_STATEMENT_NAME, subject + " does not exist");
        }
        return statement;
    }

    public Map<String, PreparedStatement> named() {
        return Collections.unmodifiableMap(named);
    }

    public void remove(String name) {
        if (name.isEmpty()) {
            unnamed = null;
        } else {
            named.remove(name);
        }
    }

    public void removeAllNamed() {
        named.clear();
    }
}
