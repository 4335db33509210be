package rubus.executor.function.aggregate;

import java.util.List;
import java.util.Locale;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.function.Parameter;
import rubus.catalog.function.Signature;
import rubus.catalog.function.Volatility;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;

/// Declares the aggregates that are called with WITHIN GROUP.
public final class OrderedSetAggregates {
    private OrderedSetAggregates() {}

    public static void declare(FunctionRegistry.Builder registry) {
        DataType fractions = Types.arrayOf(Types.FLOAT8);
        for (DataType type : List.of(Types.FLOAT8, Types.INTERVAL)) {
            registry.add(orderedSet(
                    Signature.of("percentile_cont", type, Types.FLOAT8, type), SortedValues.Pick.CONTINUOUS));
            registry.add(orderedSet(
                    Signature.of("percentile_cont", Types.arrayOf(type), fractions, type),
                    SortedValues.Pick.CONTINUOUS));
        }
        registry.add(orderedSet(
                Signature.of("percentile_disc", Types.ANYELEMENT, Types.FLOAT8, Types.ANYELEMENT),
                SortedValues.Pick.DISCRETE));
        registry.add(orderedSet(
                Signature.of("percentile_disc", Types.ANYARRAY, fractions, Types.ANYELEMENT),
                SortedValues.Pick.DISCRETE));
        registry.add(orderedSet(Signature.of("mode", Types.ANYELEMENT, Types.ANYELEMENT), SortedValues.Pick.COMMONEST));
        for (HypotheticalRank.Measure measure : HypotheticalRank.Measure.values()) {
            DataType result = measure == HypotheticalRank.Measure.RANK || measure == HypotheticalRank.Measure.DENSE_RANK
                    ? Types.INT8
                    : Types.FLOAT8;
            Signature signature = new Signature(
                    Signature.SYSTEM_SCHEMA,
                    measure.name().toLowerCase(Locale.ROOT),
                    List.of(Parameter.of(Types.ANY)),
                    true,
                    result,
                    Volatility.IMMUTABLE);
            registry.add(new Function.Aggregate(
                    signature,
                    Function.Aggregate.Form.HYPOTHETICAL_SET,
                    false,
                    site -> new StateAccumulator<>(result, () -> new HypotheticalRank(measure, site))));
        }
    }

    private static Function orderedSet(Signature signature, SortedValues.Pick pick) {
        return new Function.Aggregate(
                signature,
                Function.Aggregate.Form.ORDERED_SET,
                false,
                site -> new StateAccumulator<>(site.resultType(), () -> new SortedValues(pick, site)));
    }
}
