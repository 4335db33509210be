package rubus.executor.function.generic;

import static rubus.catalog.function.Volatility.STABLE;
import static rubus.storage.error.SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.CallSite;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.ArrayType;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.TypeBody;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.user.EnumType;
import rubus.storage.error.SqlException;

/// Lists the values of an enum. Only the type of an argument matters, so it may be NULL.
public final class EnumFunctions {
    private EnumFunctions() {}

    @ScalarFunction(name = "enum_first", arguments = "anyenum", returns = "anyenum", volatility = STABLE)
    static long first(@Nullable Long any, CallSite site, TypeContext context) {
        return requireSome(site, context).getFirst().rank();
    }

    @ScalarFunction(name = "enum_last", arguments = "anyenum", returns = "anyenum", volatility = STABLE)
    static long last(@Nullable Long any, CallSite site, TypeContext context) {
        return requireSome(site, context).getLast().rank();
    }

    @ScalarFunction(name = "enum_range", arguments = "anyenum", returns = "anyarray", volatility = STABLE)
    static ArrayValue all(@Nullable Long any, CallSite site, TypeContext context) {
        return range(null, null, site, context);
    }

    /// A NULL stands for the end on its side.
    @ScalarFunction(
            name = "enum_range",
            arguments = {"anyenum", "anyenum"},
            returns = "anyarray",
            volatility = STABLE)
    static ArrayValue range(@Nullable Long from, @Nullable Long to, CallSite site, TypeContext context) {
        return ((ArrayType) site.resultType())
                .valueOf(labels(site, context).stream()
                        .map(TypeBody.Label::rank)
                        .filter(rank -> (from == null || rank >= from) && (to == null || rank <= to))
                        .toList());
    }

    private static List<TypeBody.Label> requireSome(CallSite site, TypeContext context) {
        List<TypeBody.Label> labels = labels(site, context);
        if (labels.isEmpty()) {
            throw new SqlException(
                    OBJECT_NOT_IN_PREREQUISITE_STATE, "enum " + site.argumentType(0) + " contains no values");
        }
        return labels;
    }

    private static List<TypeBody.Label> labels(CallSite site, TypeContext context) {
        return ((EnumType) site.argumentType(0)).labels(context).inOrder();
    }
}
