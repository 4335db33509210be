package rubus.executor.function.aggregate;

import java.util.List;
import rubus.catalog.function.Function;
import rubus.catalog.function.Function.Window.Kind;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.type.builtin.Types;

/// Declares the functions that can be called only with OVER.
public final class WindowFunctions {
    private WindowFunctions() {}

    public static void declare(FunctionRegistry.Builder registry) {
        for (Kind kind : List.of(Kind.ROW_NUMBER, Kind.RANK, Kind.DENSE_RANK)) {
            registry.add(new Function.Window(kind, Types.INT8));
        }
        for (Kind kind : List.of(Kind.PERCENT_RANK, Kind.CUME_DIST)) {
            registry.add(new Function.Window(kind, Types.FLOAT8));
        }
        for (Kind kind : List.of(Kind.LAG, Kind.LEAD, Kind.FIRST_VALUE, Kind.LAST_VALUE)) {
            registry.add(new Function.Window(kind, Types.ANYELEMENT, Types.ANYELEMENT));
        }
        for (Kind kind : List.of(Kind.LAG, Kind.LEAD, Kind.NTH_VALUE)) {
            registry.add(new Function.Window(kind, Types.ANYELEMENT, Types.ANYELEMENT, Types.INT4));
        }
        for (Kind kind : List.of(Kind.LAG, Kind.LEAD)) {
            registry.add(new Function.Window(
                    kind, Types.ANYCOMPATIBLE, Types.ANYCOMPATIBLE, Types.INT4, Types.ANYCOMPATIBLE));
        }
        registry.add(new Function.Window(Kind.NTILE, Types.INT4, Types.INT4));
    }
}
