package rubus.executor.session.statement;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.SqlType;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.Bytes;

/// A statement that a Parse message or PREPARE has checked, with what the client may since have been told about it.
///
/// @param source null for an empty statement
/// @param columns those of a query or a write; null if it returns no rows, and for a command
public record PreparedStatement(
        Bytes text, @Nullable Source source, @Nullable List<OutputColumn> columns, Instant created, boolean fromSql) {
    public List<SqlType> parameterTypes() {
        return source == null ? List.of() : source.parameterTypes();
    }

    /// Fails if planning again has changed the columns. The routine is the one by which drivers know to prepare anew.
    public PlanInstance checkColumns(PlanInstance instance) {
        if (!OutputColumn.lookAlike(columns, instance.columns())) {
            throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, "cached plan must not change result type")
                    .with(ErrorField.ROUTINE, "RevalidateCachedQuery");
        }
        return instance;
    }
}
