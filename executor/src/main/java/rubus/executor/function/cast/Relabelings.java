package rubus.executor.function.cast;

import static rubus.catalog.function.CastContext.ASSIGNMENT;
import static rubus.catalog.function.CastContext.IMPLICIT;

import rubus.catalog.function.Cast;
import rubus.catalog.function.CastContext;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;

/// The casts that leave a vector as it is, because it holds both types' values in the same way.
public final class Relabelings {
    private Relabelings() {}

    public static void declare(FunctionRegistry.Builder registry) {
        declare(registry, IMPLICIT, Types.INT2, Types.INT4, Types.INT8);
        declare(registry, IMPLICIT, Types.INT4, Types.INT8);
        declare(registry, IMPLICIT, Types.FLOAT4, Types.FLOAT8);
        declare(registry, IMPLICIT, Types.TEXT, Types.VARCHAR, Types.BPCHAR);
        declare(registry, IMPLICIT, Types.VARCHAR, Types.TEXT, Types.BPCHAR);
        declare(registry, IMPLICIT, Types.NAME, Types.TEXT);
        declare(registry, IMPLICIT, Types.BIT, Types.VARBIT);
        declare(registry, IMPLICIT, Types.VARBIT, Types.BIT);
        declare(registry, IMPLICIT, Types.CIDR, Types.INET);
        declare(registry, ASSIGNMENT, Types.NAME, Types.VARCHAR, Types.BPCHAR);
        declare(registry, IMPLICIT, Types.PG_NODE_TREE, Types.TEXT);
        declare(registry, IMPLICIT, Types.REGPROC, Types.REGPROCEDURE);
        declare(registry, IMPLICIT, Types.REGPROCEDURE, Types.REGPROC);
        declare(registry, IMPLICIT, Types.REGOPER, Types.REGOPERATOR);
        declare(registry, IMPLICIT, Types.REGOPERATOR, Types.REGOPER);
        declare(registry, ASSIGNMENT, Types.OID, Types.INT8);
        for (DataType alias : OidCasts.ALIASES) {
            declare(registry, IMPLICIT, Types.OID, alias);
            declare(registry, IMPLICIT, alias, Types.OID);
            declare(registry, ASSIGNMENT, alias, Types.INT8);
        }
    }

    private static void declare(
            FunctionRegistry.Builder registry, CastContext context, DataType source, DataType... targets) {
        for (DataType target : targets) {
            registry.add(new Cast(source, target, context, null));
        }
    }
}
