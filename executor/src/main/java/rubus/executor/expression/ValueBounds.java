package rubus.executor.expression;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Kernel;
import rubus.catalog.function.KeyMatch;
import rubus.catalog.function.Volatility;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expression.Call;
import rubus.storage.error.SqlException;
import rubus.storage.filter.Order;
import rubus.storage.filter.Term;
import rubus.storage.value.KeyForm;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Which operations carry bounds on their arguments over to their results, and those operations on single values.
final class ValueBounds {
    /// Intervals are left out: adding a month can put the later of two timestamps first.
    private static final Set<DataType> QUANTITIES = Set.of(
            Types.INT2, Types.INT4, Types.INT8, Types.FLOAT4, Types.FLOAT8, Types.NUMERIC, Types.DATE, Types.TIMESTAMP);

    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*");

    private ValueBounds() {}

    /// Whether values keep their order when one type is taken for the other, as `varchar` for `char` does not.
    static boolean sortAlike(DataType from, DataType to) {
        return from == to
                || (isFloat(from) && isFloat(to))
                || (from.keyForm() == to.keyForm() && from.keyForm() != KeyForm.OPAQUE);
    }

    static Order orderOf(DataType type) {
        return (left, right) -> type.compare(left, 0, right, 0);
    }

    /// The order behind a comparison operator, or null if it has none that agrees with those of its two types. One
    /// that depends on the time zone does not, around a change of the clocks.
    static @Nullable Order orderOf(Function.Scalar operator, FunctionContext context) {
        DataType leftType = operator.signature().parameterType(0);
        if (!leftType.isOrderable()
                || leftType.category() == TypeCategory.PSEUDO
                || operator.volatility() != Volatility.IMMUTABLE) {
            return null;
        }
        if (operator.keyMatch() == KeyMatch.EXACT) {
            return orderOf(leftType);
        }
        Kernel less = sibling(operator, "<", context);
        Kernel greater = sibling(operator, ">", context);
        if (less == null || greater == null || operator.keyMatch() != KeyMatch.NONE) {
            return null;
        }
        return (left, right) ->
                Boolean.compare(holds(greater, left, right, context), holds(less, left, right, context));
    }

    /// Whether a call is arithmetic or a cast among numbers, dates and timestamps.
    static boolean isMonotonic(Call call) {
        Function.Scalar function = call.function();
        DataType result = call.type().type();
        if (!QUANTITIES.contains(result)
                || call.arguments().isEmpty()
                || !call.arguments().stream()
                        .allMatch(each -> QUANTITIES.contains(each.type().type()))
                || function.volatility() != Volatility.IMMUTABLE
                || !function.isStrict()) {
            return false;
        }
        boolean isCast = call.arguments().size() == 1 && function.name().equals(result.name());
        return isCast || ARITHMETIC.contains(function.operator());
    }

    /// If the results for the extremes of the arguments are finite, so were those, and so is everything between.
    static Term.Monotonic monotonic(Call call, FunctionContext context) {
        DataType type = call.type().type();
        Kernel kernel = call.function()
                .bind(call.arguments().stream().map(Expression::type).toList(), call.type());
        return arguments -> {
            try {
                Vector result = apply(kernel, arguments, type, context);
                return isFinite(type, result) ? result : null;
            } catch (SqlException _) {
                return null;
            }
        };
    }

    private static @Nullable Kernel sibling(Function.Scalar operator, String symbol, FunctionContext context) {
        DataType left = operator.signature().parameterType(0);
        DataType right = operator.signature().parameterType(1);
        return context.functions().operators(symbol, 2).stream()
                .filter(each -> each.signature().parameterType(0) == left
                        && each.signature().parameterType(1) == right)
                .findFirst()
                .map(each -> each.bind(List.of(SqlType.of(left), SqlType.of(right)), SqlType.of(Types.BOOL)))
                .orElse(null);
    }

    private static boolean holds(Kernel comparison, Vector left, Vector right, FunctionContext context) {
        return ((LongVector) apply(comparison, new Vector[] {left, right}, Types.BOOL, context)).getBoolean(0);
    }

    private static Vector apply(Kernel kernel, Vector[] arguments, DataType type, FunctionContext context) {
        Vector result = type.newVector();
        kernel.apply(arguments, Selection.firstRows(1), result, context);
        return result;
    }

    private static boolean isFinite(DataType type, Vector value) {
        return value instanceof DecimalVector decimals
                ? decimals.get(0).isFinite()
                : !isFloat(type) || Double.isFinite(((LongVector) value).getDouble(0));
    }

    private static boolean isFloat(DataType type) {
        return type == Types.FLOAT4 || type == Types.FLOAT8;
    }
}
