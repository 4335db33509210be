package rubus.executor.function.catalog;

import static rubus.catalog.function.Volatility.STABLE;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.DefinitionText;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;

/// Functions that print definitions as SQL.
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

    @ScalarFunction(name = "pg_get_indexdef", arguments = "oid", returns = "text", volatility = STABLE)
    static @Nullable String index(FunctionContext context, int oid) {
        return index(context, oid, 0, false);
    }

    /// With a column's number other than 0, only that column.
    @ScalarFunction(
            name = "pg_get_indexdef",
            arguments = {"oid", "int4", "bool"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String index(FunctionContext context, int oid, int column, boolean pretty) {
        Catalog catalog = context.catalog();
        TableDefinition table = catalog.definitionOf(oid);
        IndexDescriptor index = table == null ? null : table.index(oid);
        if (table == null || index == null) {
            return null;
        }
        if (column != 0) {
            return column < 0 || column > index.keys().size()
                    ? ""
                    : DefinitionText.column(table, index.columns().get(column - 1));
        }
        return DefinitionText.index(
                table,
                index,
                pretty
                        ? catalog.displayName(table.relation())
                        : table.relation().qualifiedName());
    }
}
