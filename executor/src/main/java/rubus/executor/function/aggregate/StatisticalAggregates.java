package rubus.executor.function.aggregate;

import java.util.List;
import java.util.function.Supplier;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.function.Signature;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;

/// Declares variance, standard deviation, covariance, correlation and linear regression.
public final class StatisticalAggregates {
    private final FunctionRegistry.Builder registry;

    private StatisticalAggregates(FunctionRegistry.Builder registry) {
        this.registry = registry;
    }

    public static void declare(FunctionRegistry.Builder registry) {
        StatisticalAggregates aggregates = new StatisticalAggregates(registry);
        for (Spread measure : Spread.values()) {
            measure.names.forEach(name -> aggregates.spread(name, measure));
        }
        aggregates.ofPairs("regr_avgx", Moments.plain(Moments::meanX));
        aggregates.ofPairs("regr_avgy", Moments.plain(Moments::meanY));
        aggregates.ofPairs("regr_sxx", Moments.plain(Moments::squaresX));
        aggregates.ofPairs("regr_syy", Moments.plain(Moments::squaresY));
        aggregates.ofPairs("regr_sxy", Moments.plain(Moments::products));
        aggregates.ofPairs("regr_slope", Moments::slope);
        aggregates.ofPairs("regr_intercept", Moments::intercept);
        aggregates.ofPairs("regr_r2", Moments::determination);
        aggregates.ofPairs("corr", Moments::correlation);
        aggregates.ofPairs("covar_pop", moments -> moments.covariance(0));
        aggregates.ofPairs("covar_samp", moments -> moments.covariance(1));
    }

    private void spread(String name, Spread measure) {
        for (DataType type : List.of(Types.INT2, Types.INT4, Types.INT8, Types.NUMERIC)) {
            add(Signature.of(name, Types.NUMERIC, type), () -> new ExactSpread(measure));
        }
        for (DataType type : List.of(Types.FLOAT4, Types.FLOAT8)) {
            add(Signature.of(name, Types.FLOAT8, type), () -> new Moments(moments -> moments.spread(measure)));
        }
    }

    private void ofPairs(String name, Moments.Statistic statistic) {
        add(Signature.of(name, Types.FLOAT8, Types.FLOAT8, Types.FLOAT8), () -> new Moments(statistic));
    }

    private <S extends GroupState<S>> void add(Signature signature, Supplier<S> factory) {
        registry.add(
                new Function.Aggregate(signature, false, _ -> new StateAccumulator<>(signature.result(), factory)));
    }
}
