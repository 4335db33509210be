package rubus.catalog.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.JavaValues;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.TypeRegistry;
import rubus.catalog.type.builtin.Types;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

class DeclaredMethodTest {
    private static final FunctionRegistry REGISTRY = FunctionRegistry.builder(TypeRegistry.builtIn())
            .scan(Examples.class)
            .build();

    static final class Examples {
        private Examples() {}

        @ScalarFunction(
                name = "minus",
                operator = "-",
                arguments = {"int8", "int4"},
                returns = "int8")
        static long minus(long left, int right) {
            return left - right;
        }

        @ScalarFunction(name = "as_oid", arguments = "int4", returns = "oid")
        static int asOid(int value) {
            return value;
        }

        @ScalarFunction(
                name = "either",
                arguments = {"int8", "fallback int8 = 0"},
                returns = "int8")
        static @Nullable Long either(@Nullable Long value, long fallback) {
            return value != null ? value : fallback == 0 ? null : fallback;
        }

        @ScalarFunction(
                name = "tally",
                arguments = {"text", "any..."},
                returns = "text")
        static void tally(BytesBuilder out, String label, AnyValue[] values) {
            out.append(
                    label + Stream.of(values).filter(value -> !value.isNull()).count());
        }

        @ScalarFunction(name = "visits", arguments = "text", returns = "int4")
        static int visits(Visits visits) {
            return ++visits.count;
        }

        @TableFunction(
                name = "squares",
                arguments = "int4",
                columns = {"root int4", "square numeric"})
        static Stream<Square> squares(int count) {
            return IntStream.range(0, count).mapToObj(root -> new Square(root, (long) root * root));
        }
    }

    record Square(int root, long square) {}

    /// Tells whether one converted argument served several rows.
    static final class Visits {
        int count;

        static Visits from(Bytes text) {
            return new Visits();
        }
    }

    @Test
    void everyFormOfVectorGivesTheSameRows() {
        Vector dictionary = longs(30L, 20L, 10L);
        dictionary.makeDictionary(new int[] {2, 1, 0});
        assertThat(call("minus", all(), longs(10L, 20L, 30L), longs(1L, 1L, 1L)))
                .containsExactly(9L, 19L, 29L);
        assertThat(call("minus", all(), longs(10L, 20L, 30L), constant(longs(1L))))
                .containsExactly(9L, 19L, 29L);
        assertThat(call("minus", all(), constant(longs(10L)), longs(1L, -9L, -19L)))
                .containsExactly(9L, 19L, 29L);
        assertThat(call("minus", all(), dictionary, constant(longs(1L)))).containsExactly(9L, 19L, 29L);
        assertThat(call("minus", all(), longs(10L, null, 30L), longs(1L, 1L, null)))
                .containsExactly(9L, null, null);
    }

    @Test
    void touchesOnlyTheSelectedRows() {
        Selection middle = new Selection();
        middle.clear(1);
        middle.add(1);
        assertThat(call("minus", middle, longs(null, 20L, 30L), longs(1L, 1L, 1L)))
                .containsExactly(0L, 19L, 0L);
    }

    @Test
    void anOidIsNeverNegative() {
        assertThat(call("as_oid", all(), longs(-1L, 0L, 1L))).containsExactly(0xFFFF_FFFFL, 0L, 1L);
    }

    @Test
    void onlyANullableParameterSeesNull() {
        assertThat(call("either", all(), longs(1L, null, null), longs(null, 5L, 0L)))
                .containsExactly(null, 5L, null);
        assertThat(scalar("either").isStrict()).isFalse();
        assertThat(scalar("minus").isStrict()).isTrue();
        assertThat(IntStream.range(0, 4).filter(scalar("either").signature()::accepts))
                .containsExactly(1, 2);
    }

    @Test
    void buildsEachResultAfresh() {
        Vector label = constant(AnyValue.of(Types.TEXT, "n=").vector());
        assertThat(call("tally", all(), label, longs(1L, null, null), longs(1L, 1L, null)))
                .containsExactly("n=2", "n=1", "n=0");
    }

    @Test
    void convertsAConstantOnceForTheBatch() {
        BytesVector texts = new BytesVector();
        texts.reset(3);
        IntStream.range(0, 3).forEach(row -> texts.setString(row, "same"));
        assertThat(call("visits", all(), texts)).containsExactly(1L, 1L, 1L);
        assertThat(call("visits", all(), constant(texts))).containsExactly(1L, 2L, 3L);
    }

    @Test
    void aSetComesInBatchesAndIsEmptyForNull() {
        TableKernel squares = ((Function.SetReturning)
                        REGISTRY.functions("squares").getFirst())
                .bind(List.of(SqlType.of(Types.INT4)), SqlType.of(Types.RECORD));
        Vector[] counts = {longs(Batch.MAX_ROWS + 1L, null)};
        try (BatchSource rows = squares.open(counts, 0, null)) {
            assertThat(rows.next().size()).isEqualTo(Batch.MAX_ROWS);
            assertThat(rows.next().decimals(1).get(0)).isEqualTo(Decimal.of((long) Batch.MAX_ROWS * Batch.MAX_ROWS, 0));
            assertThat(rows.next()).isNull();
        }
        assertThat(squares.open(counts, 1, null).next()).isNull();
    }

    @Test
    void refusesADeclarationThatIsMadeTwice() {
        FunctionRegistry.Builder builder =
                FunctionRegistry.builder(TypeRegistry.builtIn()).scan(Examples.class);
        assertThatThrownBy(() -> builder.scan(Examples.class)).hasMessageContaining("clashes");
    }

    @Test
    void derivesCastsThroughTextOnce() {
        Cast toText = REGISTRY.cast(Types.INT4_ARRAY, Types.TEXT_ARRAY);
        assertThat(toText.context()).isEqualTo(CastContext.ASSIGNMENT);
        assertThat(REGISTRY.cast(Types.INT4_ARRAY, Types.TEXT_ARRAY)).isSameAs(toText);
        assertThat(REGISTRY.cast(Types.TEXT, Types.INT4).context()).isEqualTo(CastContext.EXPLICIT);
        assertThat(REGISTRY.cast(Types.BYTEA, Types.TID)).isNull();
    }

    private static Function.Scalar scalar(String name) {
        return (Function.Scalar) REGISTRY.functions(name).getFirst();
    }

    private static List<Object> call(String name, Selection rows, Vector... arguments) {
        Signature signature = scalar(name).signature();
        List<SqlType> types = IntStream.range(0, arguments.length)
                .mapToObj(i -> SqlType.of(signature.parameterType(i)))
                .toList();
        Vector out = signature.result().newVector();
        out.reset(3);
        scalar(name).bind(types, SqlType.of(signature.result())).apply(arguments, rows, out, null);
        List<Object> results = new ArrayList<>();
        for (int row = 0; row < 3; row++) {
            if (out.isNull(row)) {
                results.add(null);
            } else {
                results.add(out instanceof BytesVector texts ? texts.getString(row) : ((LongVector) out).get(row));
            }
        }
        return results;
    }

    private static Selection all() {
        return Selection.firstRows(3);
    }

    private static Vector longs(Long... values) {
        Vector vector = new LongVector();
        vector.reset(values.length);
        for (int row = 0; row < values.length; row++) {
            JavaValues.write(values[row], Types.INT8, vector, row);
        }
        return vector;
    }

    private static Vector constant(Vector vector) {
        vector.makeConstant();
        return vector;
    }
}
