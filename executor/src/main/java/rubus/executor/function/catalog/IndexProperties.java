package rubus.executor.function.catalog;

import static rubus.catalog.function.Volatility.STABLE;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.TableDefinition;
import rubus.storage.value.KeyColumn;

/// The functions through which tools learn how an index orders its columns, and what a B-tree can do.
public final class IndexProperties {
    private IndexProperties() {}

    @ScalarFunction(
            name = "pg_index_column_has_property",
            arguments = {"regclass", "int4", "text"},
            returns = "bool",
            volatility = STABLE)
    static @Nullable Boolean ofColumn(FunctionContext context, int oid, int number, String property) {
        IndexDescriptor index = index(context, oid);
        if (index == null || number < 1 || number > index.keys().size()) {
            return null;
        }
        KeyColumn key = index.keys().get(number - 1);
        return switch (property.toLowerCase(Locale.ROOT)) {
            case "asc" -> !key.descending();
            case "desc" -> key.descending();
            case "nulls_first" -> key.nullsFirst();
            case "nulls_last" -> !key.nullsFirst();
            case "orderable", "returnable", "search_array", "search_nulls" -> true;
            case "distance_orderable" -> false;
            default -> null;
        };
    }

    @ScalarFunction(
            name = "pg_index_has_property",
            arguments = {"regclass", "text"},
            returns = "bool",
            volatility = STABLE)
    static @Nullable Boolean ofIndex(FunctionContext context, int oid, String property) {
        return switch (index(context, oid) == null ? "" : property.toLowerCase(Locale.ROOT)) {
            case "clusterable", "index_scan", "backward_scan" -> true;
            case "bitmap_scan" -> false;
            default -> null;
        };
    }

    @ScalarFunction(
            name = "pg_indexam_has_property",
            arguments = {"oid", "text"},
            returns = "bool",
            volatility = STABLE)
    static @Nullable Boolean ofMethod(int oid, String property) {
        return switch (oid == IndexDescriptor.ACCESS_METHOD_OID ? property.toLowerCase(Locale.ROOT) : "") {
            case "can_order", "can_unique", "can_multi_col", "can_include" -> true;
            case "can_exclude" -> false;
            default -> null;
        };
    }

    static @Nullable IndexDescriptor index(FunctionContext context, int oid) {
        TableDefinition table = context.catalog().definitionOf(oid);
        return table == null ? null : table.index(oid);
    }
}
