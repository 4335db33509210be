package rubus.executor.function.catalog;

import static rubus.catalog.function.Volatility.STABLE;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.schema.Database;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.Role;
import rubus.catalog.type.ArrayBuilder;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;

/// Where the session is, and what it finds without naming a schema.
public final class NameFunctions {
    private NameFunctions() {}

    @ScalarFunction(name = "current_database", returns = "name", volatility = STABLE)
    static String currentDatabase(FunctionContext context) {
        return context.catalog().database().name();
    }

    @ScalarFunction(name = "current_schema", returns = "name", volatility = STABLE)
    static @Nullable String currentSchema(FunctionContext context) {
        List<Namespace> path = context.catalog().searchPath(false);
        return path.isEmpty() ? null : path.getFirst().name();
    }

    @ScalarFunction(name = "current_schemas", arguments = "bool", returns = "name[]", volatility = STABLE)
    static ArrayValue currentSchemas(FunctionContext context, boolean implicit) {
        ArrayBuilder names = new ArrayBuilder(Types.NAME);
        context.catalog().searchPath(implicit).forEach(schema -> names.addObject(schema.name()));
        return names.build();
    }

    @ScalarFunction(name = "pg_my_temp_schema", returns = "oid", volatility = STABLE)
    static long temporarySchema(FunctionContext context) {
        Namespace schema = context.catalog().namespace(Namespace.TEMPORARY_ALIAS);
        return schema == null ? 0 : Integer.toUnsignedLong(schema.oid());
    }

    @ScalarFunction(name = "pg_is_other_temp_schema", arguments = "oid", returns = "bool", volatility = STABLE)
    static boolean isOthersTemporarySchema(FunctionContext context, int oid) {
        Namespace schema = context.catalog().namespace(oid);
        return schema != null
                && schema.isTemporary()
                && oid != context.catalog().temporarySchema();
    }

    @ScalarFunction(name = "pg_table_is_visible", arguments = "oid", returns = "bool", volatility = STABLE)
    static @Nullable Boolean isTableVisible(FunctionContext context, int oid) {
        Relation relation = context.catalog().relation(oid);
        return relation == null ? null : context.catalog().isVisible(relation);
    }

    @ScalarFunction(name = "pg_type_is_visible", arguments = "oid", returns = "bool", volatility = STABLE)
    static @Nullable Boolean isTypeVisible(FunctionContext context, int oid) {
        DataType type = context.type(oid);
        return type == null ? null : context.catalog().isVisible(type);
    }

    @ScalarFunction(name = "pg_function_is_visible", arguments = "oid", returns = "bool", volatility = STABLE)
    static @Nullable Boolean isFunctionVisible(FunctionContext context, int oid) {
        return FunctionNames.byOid(context, oid)
                .map(function -> FunctionNames.isVisible(context, function))
                .orElse(null);
    }

    @ScalarFunction(name = "pg_get_userbyid", arguments = "oid", returns = "name", volatility = STABLE)
    static String userName(FunctionContext context, int oid) {
        Role role = context.catalog().role(oid);
        return role != null ? role.name() : "unknown (OID=" + Integer.toUnsignedString(oid) + ")";
    }

    @ScalarFunction(name = "pg_char_to_encoding", arguments = "name", returns = "int4", volatility = STABLE)
    static int encodingNumber(String name) {
        return name.matches("(?i)utf[-_]?8|unicode") ? Database.UTF8_ENCODING : -1;
    }

    /// Any encoding but the one that databases have is unknown, and so has the empty name.
    @ScalarFunction(name = "pg_encoding_to_char", arguments = "int4", returns = "name", volatility = STABLE)
    static String encodingName(int encoding) {
        return encoding == Database.UTF8_ENCODING ? "UTF8" : "";
    }
}
