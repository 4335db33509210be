package rubus.executor.session.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.RoutineVariables;
import rubus.storage.vector.Vector;

/// The values of a statement's parameters. Each is row 0 of its vector.
///
/// @param variables those of the routine that the statement is in, if it is in one
public record Arguments(
        List<SqlType> types, Vector[] values, @Nullable RoutineVariables variables) {
    public static final Arguments NONE = emptyFor(List.of());

    /// Vectors for the caller to fill in.
    public static Arguments emptyFor(List<SqlType> types) {
        Vector[] values = new Vector[types.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = types.get(i).type().representation().newVector();
        }
        return new Arguments(types, values, null);
    }
}
