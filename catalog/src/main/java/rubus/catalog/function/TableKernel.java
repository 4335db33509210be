package rubus.catalog.function;

import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Vector;

/// A set-returning function, bound to the types of a call. It has no state.
@FunctionalInterface
public interface TableKernel {
    /// The rows for one row of arguments, which must stay as they are until the source is closed.
    BatchSource open(Vector[] arguments, int row, FunctionContext context);
}
