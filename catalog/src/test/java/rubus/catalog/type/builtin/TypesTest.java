package rubus.catalog.type.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rubus.catalog.setting.ServerSettings;
import rubus.catalog.setting.SettingValues;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.ObjectKind;
import rubus.catalog.type.RecordValue;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeContext;
import rubus.storage.error.SqlException;
import rubus.storage.value.Tid;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

class TypesTest {
    private static final TypeRegistry TYPES = TypeRegistry.builtIn();
    private static final TypeContext CONTEXT = new DefaultContext();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bool        | ' YE '                   | t
            int2        | -32768                   | -32768
            int4        | ' +0x7fff_ffff'          | 2147483647
            int8        | -9223372036854775808     | -9223372036854775808
            oid         | -1                       | 4294967295
            float4      | 1234567                  | 1.234567e+06
            float8      | 1e23                     | 9.999999999999999e+22
            float8      | 4.9e-324                 | 5e-324
            float8      | .00010                   | 0.0001
            float8      | -inf                     | -Infinity
            numeric     | -.050                    | -0.050
            numeric     | 1.5e25                   | 15000000000000000000000000
            numeric     | nan                      | NaN
            char        | é                        | \\303
            bytea       | a\\001                   | \\x6101
            tid         | (4294967295,65535)       | (4294967295,65535)
            pg_lsn      | ffffffff/0a              | FFFFFFFF/A
            pg_snapshot | 10:20:11,11,15           | 10:20:11,15
            int2vector  | ' 1  -2'                 | 1 -2
            text[]      | { a b ,"",null,"null"}   | {"a b","",NULL,"null"}
            numeric[]   | [0:1][1:1]={{1.0},{NaN}} | [0:1][1:1]={{1.0},{NaN}}
            tid[]       | {"(1,2)",NULL,"(3,4)"}   | {"(1,2)",NULL,"(3,4)"}
            """)
    void readsTextAndSurvivesTheBinaryForm(String typeName, String text, String printed) {
        AnyValue value = parse(typeName, text);
        assertThat(value.format(CONTEXT)).isEqualTo(printed);
        assertThat(throughBinary(value).format(CONTEXT)).isEqualTo(printed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bool    | o                   | 22P02
            int2    | 32768               | 22003
            int8    | 9223372036854775808 | 22003
            int4    | 1__0                | 22P02
            float8  | 1d                  | 22P02
            float4  | 1e-46               | 22003
            numeric | 1e131072            | 22003
            numeric | 1e-99999999999      | 22003
            bytea   | \\x0                | 22023
            int4[]  | {{1},{2,3}}         | 22P02
            int4[]  | {{1},{{2}}}         | 22P02
            int4[]  | [1:2]={1}           | 22P02
            int4[]  | {{{{{{{1}}}}}}}     | 54000
            record  | (1)                 | 0A000
            """)
    void refusesBadText(String typeName, String text, String state) {
        assertThatThrownBy(() -> parse(typeName, text))
                .isInstanceOfSatisfying(
                        SqlException.class, e -> assertThat(e.state().code()).isEqualTo(state));
    }

    /// Each list rises; values joined by `=` are equal.
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            float8  | -Infinity < -1 < -0 = 0 < 5e-324 < Infinity < NaN
            numeric | -Infinity < -10 < -9.5 < 0 = 0.00 < 1.5 = 1.50 < 1e30 < Infinity < NaN
            bpchar  | a = a_ < a_b < b
            xid8    | 1 < 9223372036854775808
            int4[]  | {} < {1} < [0:1]={1,2} < {1,2} < {{1},{2}} < {1,2,0} < {1,NULL} < {2}
            """)
    void keysAndHashesAgreeWithComparison(String typeName, String chain) {
        String[] words = chain.split(" ", -1);
        for (int i = 1; i < words.length; i += 2) {
            AnyValue left = parse(typeName, words[i - 1].replace('_', ' '));
            AnyValue right = parse(typeName, words[i + 1].replace('_', ' '));
            int expected = words[i].equals("=") ? 0 : -1;
            assertThat(Integer.signum(left.compareWith(right))).as(words[i + 1]).isEqualTo(expected);
            assertThat(Integer.signum(key(left).compareTo(key(right))))
                    .as(words[i + 1])
                    .isEqualTo(expected);
            if (expected == 0) {
                assertThat(hash(left)).isEqualTo(hash(right));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "bool, t, 8E731746",
        "int2, -1, 16FE094A",
        "int8, -5000000000, 38E4C67A",
        "float4, 1.5, 259A2972",
        "numeric, 12345.678, 22354F76",
        "bpchar, 'hello   ', 90859829",
        "varchar, 'hello ', 33C6CD9A"
    })
    void hashesAsPostgresDoes(String typeName, String text, String expected) {
        assertThat(hash(parse(typeName, text))).isEqualTo(HexFormat.fromHexDigits(expected));
    }

    @Test
    void aRowAddressShowsNoSegment() {
        AnyValue plain = AnyValue.of(Types.TID, Tid.of(7, 3));
        AnyValue placed = AnyValue.of(Types.TID, Tid.onSegment(Tid.of(7, 3), 2));
        assertThat(placed.format(CONTEXT)).isEqualTo("(7,3)");
        assertThat(key(placed)).isEqualTo(key(plain));
        assertThat(hash(placed)).isEqualTo(hash(plain));
        assertThat(throughBinary(placed).format(CONTEXT)).isEqualTo("(7,3)");
    }

    @Test
    void recordsNestAndQuote() {
        RecordValue inner = RecordValue.of(List.of(AnyValue.of(Types.TEXT, "a\"b"), AnyValue.of(Types.INT4, null)));
        RecordValue outer = RecordValue.of(List.of(
                AnyValue.of(Types.RECORD, inner),
                AnyValue.of(Types.INT4_ARRAY, List.of(1, 2)),
                AnyValue.of(Types.TEXT, "")));
        assertThat(AnyValue.of(Types.RECORD, outer).format(CONTEXT))
                .isEqualTo("(\"(\"\"a\"\"\"\"b\"\",)\",\"{1,2}\",\"\")");
    }

    @Property(seed = "1", tries = 300)
    void numericsSurviveBothForms(@ForAll BigInteger unscaled, @ForAll @IntRange(max = 40) int scale) {
        BigDecimal number = new BigDecimal(unscaled, scale);
        assertThat(throughBinary(parse("numeric", number.toString())).format(CONTEXT))
                .isEqualTo(number.toPlainString());
    }

    @Property(seed = "1", tries = 300)
    void floatsReadBackExactly(@ForAll long bits) {
        double number = Double.longBitsToDouble(bits);
        AnyValue read = parse("float8", AnyValue.of(Types.FLOAT8, number).format(CONTEXT));
        assertThat(Double.compare(((LongVector) read.vector()).getDouble(0), number))
                .isZero();
    }

    @Property(seed = "1", tries = 200)
    void anyBytesGiveAValueOrAnSqlError(@ForAll @Size(max = 24) byte[] noise) {
        String alphabet = "{}[]:=,\"\\ ()/01-+.ex_";
        StringBuilder text = new StringBuilder();
        for (byte value : noise) {
            text.append(alphabet.charAt(Math.floorMod(value, alphabet.length())));
        }
        for (DataType type : TYPES.all()) {
            assertOnlySqlErrors(() -> type.receive(Bytes.of(noise), DataType.NO_TYPMOD, type.newVector(), 0, CONTEXT));
            assertOnlySqlErrors(() -> parse(type.name(), text.toString()).format(CONTEXT));
        }
    }

    private static void assertOnlySqlErrors(ThrowingCallable action) {
        Throwable thrown = catchThrowable(action);
        if (thrown != null) {
            assertThat(thrown).isInstanceOf(SqlException.class);
        }
    }

    private static AnyValue parse(String typeName, String text) {
        return AnyValue.parse(SqlType.of(TYPES.declared(typeName)), text, CONTEXT);
    }

    private static AnyValue throughBinary(AnyValue value) {
        BytesBuilder sent = new BytesBuilder();
        value.type().send(value.vector(), value.row(), sent, CONTEXT);
        Vector received = value.type().newVector();
        value.type().receive(sent.view(), DataType.NO_TYPMOD, received, 0, CONTEXT);
        return new AnyValue(value.type(), received, 0);
    }

    private static Bytes key(AnyValue value) {
        BytesBuilder key = new BytesBuilder();
        value.type().writeKey(value.vector(), value.row(), key);
        return key.view();
    }

    private static int hash(AnyValue value) {
        return value.type().hash(value.vector(), value.row());
    }

    /// Default settings, and a catalog with nothing in it.
    private static final class DefaultContext implements TypeContext {
        private final SettingValues settings = ServerSettings.defaults(List.of());

        @Override
        public SettingValues settings() {
            return settings;
        }

        @Override
        public Instant transactionStart() {
            return Instant.EPOCH;
        }

        @Override
        public @Nullable DataType type(int oid) {
            return TYPES.byOid(oid);
        }

        @Override
        public int objectOid(ObjectKind kind, String name) {
            throw new SqlException(UNDEFINED_OBJECT, name + " does not exist");
        }

        @Override
        public @Nullable String objectName(ObjectKind kind, int oid) {
            return null;
        }
    }
}
