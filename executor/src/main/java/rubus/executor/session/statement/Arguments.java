package rubus.executor.session.statement;

import java.util.List;
import rubus.catalog.type.SqlType;
import rubus.storage.vector.Vector;

/// The values of a statement's parameters. Each is row 0 of its vector.
public record Arguments(List<SqlType> types, Vector[] values) {
    public static final Arguments NONE = emptyFor(List.of());

    /// Vectors for the caller to fill in.
    public static Arguments emptyFor(List<SqlType> types) {
        Vector[] values = new Vector[types.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = types.get(i).type().representation().newVector();
        }
        return new Arguments(types, values);
    }
}
