package rubus.executor.maintenance;

import static rubus.catalog.function.Volatility.VOLATILE;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.SuperuserOnly;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.Bytes;

/// The way to a backup from SQL.
@SuperuserOnly
public final class BackupFunctions {
    private BackupFunctions() {}

    @ScalarFunction(name = "rubus_backup", arguments = "text", returns = "void", volatility = VOLATILE)
    static void backUp(FunctionContext context, Bytes directory) {

        context.engine().backUp(absolute(directory.toString()), context.cancellation());
    }

    private static Path absolute(String name) {
        try {
            Path path = Path.of(name);
            if (path.isAbsolute()) {
                return path;
            }
        } catch (InvalidPathException e) {
            throw new SqlException(SqlState.INVALID_NAME, "invalid path for a backup: " + e.getReason(), e);
        }
        throw new SqlException(SqlState.INVALID_NAME, "relative path not allowed for a backup");
    }
}
