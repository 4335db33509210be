package rubus.catalog.plugin;

import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;

/// Makes the rows of a system relation each time that it is read, on the session's thread.
@FunctionalInterface
public interface GeneratedRows {
    /// Each element is a record or an `Object[]` with a value for every column, as [rubus.catalog.function.Rows] takes
    /// it.
    ///
    /// @param segment the one whose point of view to take, or [FunctionContext#COORDINATOR]
    Stream<?> rows(FunctionContext context, int segment);

    /// Rows that are the same for all sessions, databases and segments, and so are made only once.
    record Fixed(GeneratedRows maker) implements GeneratedRows {
        @Override
        public Stream<?> rows(FunctionContext context, int segment) {
            return maker.rows(context, segment);
        }
    }
}
