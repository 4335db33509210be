package rubus.executor.function.aggregate;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import rubus.catalog.function.Accumulator;
import rubus.catalog.function.AggregateFunction;
import rubus.catalog.function.CallSite;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.function.Signature;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.TypeRegistry;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.number.FloatType;
import rubus.executor.function.aggregate.LongFold.Operation;
import rubus.executor.function.comparison.ComparisonOperators;
import rubus.executor.function.number.MoneyOperators;
import rubus.storage.value.KeyForm;

/// The general-purpose aggregates.
public final class Aggregates {
    /// Ordered types without `min` and `max`. Booleans have `bool_and` and `bool_or`, and the strings use those of
    /// text.
    private static final Set<DataType> WITHOUT_EXTREMES =
            Set.of(Types.BOOL, Types.NAME, Types.CHAR, Types.JSONB, Types.BIT, Types.VARBIT);

    private Aggregates() {}

    /// Declares `min` and `max` for each type that has an order.
    public static void declareExtremes(TypeRegistry types, FunctionRegistry.Builder registry) {
        for (DataType type : ComparisonOperators.comparedTypes(types)) {
            if (ComparisonOperators.hasOrder(type) && !WITHOUT_EXTREMES.contains(type)) {
                registry.add(
                        new Function.Aggregate(Signature.of("min", type, type), false, site -> extreme(site, true)));
                registry.add(
                        new Function.Aggregate(Signature.of("max", type, type), false, site -> extreme(site, false)));
            }
        }
    }

    private static Accumulator extreme(CallSite site, boolean least) {
        DataType type = site.resultType();
        if (type.keyForm() == KeyForm.INTEGER) {
            return new LongFold(least ? Operation.MINIMUM : Operation.MAXIMUM);
        }
        if (type instanceof FloatType) {
            return new LongFold(least ? Operation.FLOAT_MINIMUM : Operation.FLOAT_MAXIMUM);
        }
        // Of equal numbers, such as 1.0 and 1.00, the last is the result.
        if (type == Types.NUMERIC) {
            return new NumericExtreme(type, least ? Comparison.LESS_OR_EQUAL : Comparison.GREATER_OR_EQUAL);
        }
        if (type.keyForm() == KeyForm.BYTES) {
            return new StringExtreme(least);
        }
        return new StateAccumulator<>(type, () -> new Extreme(type, least ? Comparison.LESS : Comparison.GREATER));
    }

    @AggregateFunction(name = "count", returns = "int8")
    @AggregateFunction(name = "count", arguments = "any", returns = "int8")
    @AggregateFunction(
            name = "regr_count",
            arguments = {"float8", "float8"},
            returns = "int8")
    static Accumulator count() {
        return new Count();
    }

    @AggregateFunction(name = "sum", arguments = "int2", returns = "int8")
    @AggregateFunction(name = "sum", arguments = "int4", returns = "int8")
    @AggregateFunction(name = "sum", arguments = "int8", returns = "numeric")
    @AggregateFunction(name = "sum", arguments = "numeric", returns = "numeric")
    static Accumulator exactSum() {
        return new ExactSum(false);
    }

    @AggregateFunction(name = "sum", arguments = "money", returns = "money")
    static Accumulator moneySum() {
        return new StateAccumulator<>(
                Types.MONEY,
                () -> new Fold(Types.MONEY, (sum, next) -> MoneyOperators.add(sum.asLong(), next.asLong())));
    }

    @AggregateFunction(name = "sum", arguments = "float4", returns = "float4")
    static Accumulator realSum() {
        return new LongFold(Operation.REAL_SUM);
    }

    @AggregateFunction(name = "sum", arguments = "float8", returns = "float8")
    static Accumulator doubleSum() {
        return new LongFold(Operation.DOUBLE_SUM);
    }

    @AggregateFunction(name = "avg", arguments = "int2", returns = "numeric")
    @AggregateFunction(name = "avg", arguments = "int4", returns = "numeric")
    @AggregateFunction(name = "avg", arguments = "int8", returns = "numeric")
    @AggregateFunction(name = "avg", arguments = "numeric", returns = "numeric")
    static Accumulator exactAverage() {
        return new ExactSum(true);
    }

    @AggregateFunction(name = "avg", arguments = "float4", returns = "float8")
    @AggregateFunction(name = "avg", arguments = "float8", returns = "float8")
    static Accumulator floatAverage() {
        return new LongFold(Operation.DOUBLE_AVERAGE);
    }

    @AggregateFunction(name = "bool_and", arguments = "bool", returns = "bool")
    @AggregateFunction(name = "every", arguments = "bool", returns = "bool")
    @AggregateFunction(name = "bit_and", arguments = "int2", returns = "int2")
    @AggregateFunction(name = "bit_and", arguments = "int4", returns = "int4")
    @AggregateFunction(name = "bit_and", arguments = "int8", returns = "int8")
    static Accumulator and() {
        return new LongFold(Operation.AND);
    }

    @AggregateFunction(name = "bool_or", arguments = "bool", returns = "bool")
    @AggregateFunction(name = "bit_or", arguments = "int2", returns = "int2")
    @AggregateFunction(name = "bit_or", arguments = "int4", returns = "int4")
    @AggregateFunction(name = "bit_or", arguments = "int8", returns = "int8")
    static Accumulator or() {
        return new LongFold(Operation.OR);
    }

    @AggregateFunction(name = "bit_xor", arguments = "int2", returns = "int2")
    @AggregateFunction(name = "bit_xor", arguments = "int4", returns = "int4")
    @AggregateFunction(name = "bit_xor", arguments = "int8", returns = "int8")
    static Accumulator xor() {
        return new LongFold(Operation.XOR);
    }

    @AggregateFunction(
            name = "string_agg",
            arguments = {"text", "text"},
            returns = "text",
            ordered = true)
    @AggregateFunction(
            name = "string_agg",
            arguments = {"bytea", "bytea"},
            returns = "bytea",
            ordered = true)
    static Accumulator joinStrings(CallSite site) {
        return new StateAccumulator<>(site.resultType(), JoinedStrings::new);
    }

    @AggregateFunction(name = "array_agg", arguments = "anynonarray", returns = "anyarray", ordered = true)
    static Accumulator collectValues(CallSite site) {
        return new StateAccumulator<>(site.resultType(), () -> new CollectedValues(site.argumentType(0)));
    }

    @AggregateFunction(name = "array_agg", arguments = "anyarray", returns = "anyarray", ordered = true)
    static Accumulator collectArrays(CallSite site) {
        DataType elementType = requireNonNull(site.resultType().elementType());
        return new StateAccumulator<>(site.resultType(), () -> new CollectedArrays(elementType));
    }
}
