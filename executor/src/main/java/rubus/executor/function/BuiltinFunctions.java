package rubus.executor.function;

import java.util.List;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.type.builtin.TypeRegistry;

/// The list of everything built in that SQL can call.
public final class BuiltinFunctions {
    private static final List<Class<?>> CLASSES = List.of(
            // Numbers

            // Strings, dates and arrays

            // Catalog and administration

            );

    private BuiltinFunctions() {}

    /// A registry's builder with the built-in declarations in it, ready for those of plug-ins.
    public static FunctionRegistry.Builder declare(TypeRegistry types) {
        FunctionRegistry.Builder registry = FunctionRegistry.builder(types);
        CLASSES.forEach(registry::scan);
        return registry;
    }
}
