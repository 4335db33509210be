package rubus.executor.function.catalog;

import static rubus.catalog.function.Volatility.STABLE;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;

/// `format_type`. The functions that print other definitions are in `rubus.executor.deparse`.
public final class DefinitionFunctions {
    private DefinitionFunctions() {}

    @ScalarFunction(
            name = "format_type",
            arguments = {"oid", "int4"},
            returns = "text",
            volatility = STABLE)
    static String formatType(FunctionContext context, int oid, @Nullable Long typmod) {
        DataType type = context.type(oid);
        if (type == null) {
            return oid == 0 ? "-" : "???";
        }
        return typmod == null
                ? context.catalog().typeName(type)
                : context.catalog().typeName(new SqlType(type, typmod.intValue()));
    }
}
