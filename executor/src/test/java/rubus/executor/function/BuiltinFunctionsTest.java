package rubus.executor.function;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import rubus.catalog.function.Accumulator;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.function.Kernel;
import rubus.catalog.function.KeyMatch;
import rubus.catalog.function.Signature;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.JavaValues;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.TypeRegistry;
import rubus.catalog.type.builtin.Types;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

class BuiltinFunctionsTest {
    private static final FunctionRegistry REGISTRY =
            BuiltinFunctions.declare(TypeRegistry.builtIn()).build();
    private static final SqlType NUMERIC = SqlType.of(Types.NUMERIC);

    /// Loops are made on first use, so nothing else would notice a method that cannot have one.
    @Test
    void everyScalarCanBeBound() {
        for (Function function : REGISTRY.all()) {
            if (function instanceof Function.Scalar scalar) {
                assertThat(bind(scalar)).as(scalar.toString()).isNotNull();
            }
        }
        for (Intrinsic intrinsic : Intrinsic.values()) {
            assertThat(bind(REGISTRY.intrinsic(intrinsic))).isNotNull();
        }
    }

    @Test
    void noOperatorIsDeclaredTwice() {
        assertThat(REGISTRY.all().stream()
                        .filter(function -> function instanceof Function.Scalar scalar
                                && !scalar.operator().isEmpty())
                        .map(function -> ((Function.Scalar) function).operatorOid()))
                .doesNotHaveDuplicates();
    }

    @Test
    void rowAddressesDifferBySegmentOnlyIfBothNameOne() {
        long address = Tid.of(1, 2);
        Function.Scalar equal = scalar("tideq");
        Vector left = vector(Types.TID, List.of(Tid.onSegment(address, 0), Tid.onSegment(address, 0), address));
        Vector right = vector(
                Types.TID, List.of(Tid.onSegment(address, 0), Tid.onSegment(address, 1), Tid.onSegment(address, 1)));
        assertThat(((LongVector) apply(equal, 3, left, right)).slots()).startsWith(1, 0, 1);
        assertThat(equal.keyMatch()).isEqualTo(KeyMatch.LOSSY);
    }

    @Property(seed = "1", tries = 500)
    void scaledLongsGiveExactAnswers(
            @ForAll long one,
            @ForAll @IntRange(max = 22) int oneScale,
            @ForAll long other,
            @ForAll @IntRange(max = 22) int otherScale) {
        BigDecimal left = BigDecimal.valueOf(one, oneScale);
        BigDecimal right = BigDecimal.valueOf(other, otherScale);
        Vector[] arguments = {
            vector(Types.NUMERIC, List.of(Decimal.of(one, oneScale))),
            vector(Types.NUMERIC, List.of(Decimal.of(other, otherScale)))
        };
        Map.of("numeric_add", left.add(right), "numeric_sub", left.subtract(right), "numeric_mul", left.multiply(right))
                .forEach((name, exact) -> assertThat(((DecimalVector) apply(scalar(name), 1, arguments)).get(0))
                        .isEqualTo(Decimal.of(exact)));
        assertThat(((LongVector) apply(scalar("numeric_lt"), 1, arguments)).getBoolean(0))
                .isEqualTo(left.compareTo(right) < 0);
    }

    /// The rows are split between two groups of one accumulator and one group of another, which has another scale.
    @Property(seed = "1", tries = 300)
    void sumsSurviveOverflowAndMerging(
            @ForAll @Size(min = 2, max = 40) List<Long> grouped,
            @ForAll @Size(max = 40) List<Long> ungrouped,
            @ForAll @IntRange(max = 2) int scale) {
        Function.Aggregate sum = (Function.Aggregate)
                REGISTRY.byOid(Signature.of("sum", Types.NUMERIC, Types.NUMERIC).oid());
        Accumulator first = sum.newAccumulator(List.of(NUMERIC), NUMERIC, null);
        Accumulator second = sum.newAccumulator(List.of(NUMERIC), NUMERIC, null);
        first.ensureGroups(3);
        second.ensureGroups(1);
        int[] groups = IntStream.range(0, grouped.size()).map(row -> row % 2).toArray();
        first.add(groups, decimals(grouped, 1), Selection.firstRows(grouped.size()));
        second.add(null, decimals(ungrouped, scale), Selection.firstRows(ungrouped.size()));
        first.merge(second, new int[] {1}, 1);

        BigDecimal[] expected = {BigDecimal.ZERO, BigDecimal.ZERO};
        for (int row = 0; row < groups.length; row++) {
            expected[groups[row]] = expected[groups[row]].add(BigDecimal.valueOf(grouped.get(row), 1));
        }
        ungrouped.forEach(value -> expected[1] = expected[1].add(BigDecimal.valueOf(value, scale)));
        DecimalVector sums = new DecimalVector();
        sums.reset(3);
        first.finish(0, 3, sums);
        assertThat(List.of(sums.get(0), sums.get(1))).containsExactly(Decimal.of(expected[0]), Decimal.of(expected[1]));
        assertThat(sums.isNull(2)).isTrue();
    }

    @Test
    void mergedStatesGiveWhatOneWould() {
        Vector words = vector(Types.TEXT, Arrays.asList(null, "a", "b", "c"));
        Vector delimiters = vector(Types.TEXT, Arrays.asList("0", "1", "2", null));
        Signature joining = Signature.of("string_agg", Types.TEXT, Types.TEXT, Types.TEXT);
        assertThat(((BytesVector) mergeRowByRow(joining, 4, words, delimiters)).getString(0))
                .isEqualTo("a2bc");

        Vector numbers = vector(Types.FLOAT8, List.of(2.0, 4.0, 6.0, 12.0));
        Signature variance = Signature.of("var_pop", Types.FLOAT8, Types.FLOAT8);
        assertThat(((LongVector) mergeRowByRow(variance, 4, numbers)).getDouble(0))
                .isEqualTo(14);
    }

    @Test
    void aSeriesStopsAtTheEndOfTheRange() {
        Signature signature = Signature.of("generate_series", Types.INT8, Types.INT8, Types.INT8, Types.INT8);
        Vector[] arguments = Stream.of(Long.MAX_VALUE - 2L * Batch.MAX_ROWS - 1, Long.MAX_VALUE, 2L)
                .map(value -> AnyValue.of(Types.INT8, value).vector())
                .toArray(Vector[]::new);
        BatchSource series = ((Function.SetReturning) REGISTRY.byOid(signature.oid()))
                .bind(types(signature), SqlType.of(Types.INT8))
                .open(arguments, 0, null);
        assertThat(series.next().size()).isEqualTo(Batch.MAX_ROWS);
        assertThat(series.next().longs(0).get(0)).isEqualTo(Long.MAX_VALUE - 1);
        assertThat(series.next()).isNull();
    }

    private static Vector mergeRowByRow(Signature signature, int rows, Vector... arguments) {
        Function.Aggregate aggregate = (Function.Aggregate) REGISTRY.byOid(signature.oid());
        Accumulator parts = aggregate.newAccumulator(types(signature), SqlType.of(signature.result()), null);
        Accumulator whole = aggregate.newAccumulator(types(signature), SqlType.of(signature.result()), null);
        parts.ensureGroups(rows);
        whole.ensureGroups(1);
        parts.add(IntStream.range(0, rows).toArray(), arguments, Selection.firstRows(rows));
        whole.merge(parts, new int[rows], rows);
        Vector result = signature.result().newVector();
        whole.finish(0, 1, result);
        return result;
    }

    private static Function.Scalar scalar(String name) {
        return (Function.Scalar) REGISTRY.functions(name).getFirst();
    }

    private static List<SqlType> types(Signature signature) {
        return signature.parameters().stream()
                .map(parameter -> SqlType.of(parameter.type()))
                .toList();
    }

    private static Kernel bind(Function.Scalar function) {
        return function.bind(
                types(function.signature()), SqlType.of(function.signature().result()));
    }

    private static Vector apply(Function.Scalar function, int rows, Vector... arguments) {
        Vector out = function.signature().result().newVector();
        out.reset(rows);
        bind(function).apply(arguments, Selection.firstRows(rows), out, null);
        return out;
    }

    private static Vector[] decimals(List<Long> unscaled, int scale) {
        return new Vector[] {
            vector(
                    Types.NUMERIC,
                    unscaled.stream().map(value -> Decimal.of(value, scale)).toList())
        };
    }

    private static Vector vector(DataType type, List<?> values) {
        Vector vector = type.newVector();
        vector.reset(values.size());
        for (int row = 0; row < values.size(); row++) {
            JavaValues.write(values.get(row), type, vector, row);
        }
        return vector;
    }
}
