package rubus.catalog.function;

import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// A scalar function, bound to the types of a call and applied to a batch at a time. It has no state.
@FunctionalInterface
public interface Kernel {
    /// Sets each selected row of `out` from the same row of the arguments, and touches no other.
    ///
    /// The caller has reset `out`, with room for those rows. The results may share the memory of the arguments.
    void apply(Vector[] arguments, Selection rows, Vector out, FunctionContext context);

    /// The same operation on one row that has no NULLs, from the [slots][LongVector#slots] of the arguments to that of
    /// the result. It is null unless the function takes and returns only primitives.
    default @Nullable MethodHandle onSlots() {
        return null;
    }
}
