package rubus.executor.function.catalog;

import static rubus.catalog.function.Volatility.STABLE;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Kernel;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;

/// Functions about kinds of object that cannot be created: publications, extended statistics and the like. Clients name
/// them in their catalog queries, and each gives PostgreSQL's answer for a database that has no such object.
public final class AbsentObjects {
    private AbsentObjects() {}

    /// Whether a publication could list the relation, if there were any.
    @ScalarFunction(name = "pg_relation_is_publishable", arguments = "regclass", returns = "bool", volatility = STABLE)
    static @Nullable Boolean isPublishable(FunctionContext context, int oid) {
        Relation relation = context.catalog().relation(oid);
        return relation == null ? null : relation.kind() == RelationKind.TABLE && !relation.isBuiltIn();
    }

    @ScalarFunction(name = "pg_conversion_is_visible", arguments = "oid", returns = "bool", volatility = STABLE)
    @ScalarFunction(name = "pg_statistics_obj_is_visible", arguments = "oid", returns = "bool", volatility = STABLE)
    @ScalarFunction(name = "pg_ts_config_is_visible", arguments = "oid", returns = "bool", volatility = STABLE)
    @ScalarFunction(name = "pg_ts_dict_is_visible", arguments = "oid", returns = "bool", volatility = STABLE)
    @ScalarFunction(name = "pg_ts_parser_is_visible", arguments = "oid", returns = "bool", volatility = STABLE)
    @ScalarFunction(name = "pg_ts_template_is_visible", arguments = "oid", returns = "bool", volatility = STABLE)
    @ScalarFunction(name = "pg_get_statisticsobjdef", arguments = "oid", returns = "text", volatility = STABLE)
    @ScalarFunction(
            name = "pg_get_replica_identity_index",
            arguments = "regclass",
            returns = "regclass",
            volatility = STABLE)
    @ScalarFunction(name = "pg_get_statisticsobjdef_columns", arguments = "oid", returns = "text", volatility = STABLE)
    static Kernel noObject() {
        return (_, rows, out, _) -> {
            for (int i = 0; i < rows.size(); i++) {
                out.setNull(rows.row(i));
            }
        };
    }
}
