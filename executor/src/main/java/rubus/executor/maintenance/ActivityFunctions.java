package rubus.executor.maintenance;

import static rubus.catalog.function.Volatility.STABLE;
import static rubus.catalog.function.Volatility.VOLATILE;

import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.SuperuserOnly;
import rubus.catalog.schema.TableDescriptor;
import rubus.storage.table.TableActivity.Counter;

/// The functions that read and reset the counters behind `pg_stat_all_tables`.
public final class ActivityFunctions {
    private ActivityFunctions() {}

    @ScalarFunction(name = "pg_stat_get_live_tuples", arguments = "oid", returns = "int8", volatility = STABLE)
    static long liveRows(FunctionContext context, int oid) {
        return count(context, oid, Counter.LIVE);
    }

    @ScalarFunction(name = "pg_stat_get_dead_tuples", arguments = "oid", returns = "int8", volatility = STABLE)
    static long deadRows(FunctionContext context, int oid) {
        return count(context, oid, Counter.DEAD);
    }

    @ScalarFunction(name = "pg_stat_reset", returns = "void", volatility = VOLATILE)
    @SuperuserOnly
    static void resetAll(FunctionContext context) {
        Tables.stored(context).forEach(table -> reset(context, table.oid()));
    }

    @ScalarFunction(
            name = "pg_stat_reset_single_table_counters",
            arguments = "oid",
            returns = "void",
            volatility = VOLATILE)
    @SuperuserOnly
    static void reset(FunctionContext context, int oid) {
        TableDescriptor table = context.catalog().describe(oid);
        if (table != null && table.hasStorage()) {
            table.storage()
                    .shards(context.segment())
                    .forEach(shard -> shard.table().spec().activity().reset());
        }
    }

    /// The counters are shared and read afresh each time, so there is never anything to flush or to forget.
    @ScalarFunction(name = "pg_stat_force_next_flush", returns = "void", volatility = VOLATILE)
    @ScalarFunction(name = "pg_stat_clear_snapshot", returns = "void", volatility = VOLATILE)
    static void refresh() {}

    private static long count(FunctionContext context, int oid, Counter counter) {
        TableDescriptor table = context.catalog().describe(oid);
        return table != null && table.hasStorage() ? Tables.count(table, context.segment(), counter) : 0;
    }
}
