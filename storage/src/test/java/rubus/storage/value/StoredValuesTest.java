package rubus.storage.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

class StoredValuesTest {
    /// The bytes are those that PostgreSQL stores.
    @ParameterizedTest
    @CsvSource({
        "0, 070080",
        "3.0, 0b80800300",
        "4.5, 0f808004008813",
        "-12345.678, 1381a1010029097c1a",
        "0.00001, 0bfe82e803",
        "100000000, 0b02800100",
        "1e300, 0f00004b000100"
    })
    void storesNumericsAsPostgresDoes(BigDecimal value, String hex) {
        DecimalVector values = new DecimalVector();
        values.set(0, Decimal.of(value));
        BytesBuilder out = new BytesBuilder();
        StoredValues.writePacked(StoredType.NUMERIC, values, 0, out, 0);
        assertThat(HexFormat.of().formatHex(out.view().toArray())).isEqualTo(hex);
    }

    @Test
    void keepsEveryNumericWithItsScale() {
        Random random = new Random(1);
        List<Decimal> samples = new ArrayList<>(List.of(
                Decimal.NAN,
                Decimal.POSITIVE_INFINITY,
                Decimal.NEGATIVE_INFINITY,
                Decimal.of(Long.MIN_VALUE, 3),
                Decimal.of(Long.MAX_VALUE, 0),
                Decimal.of(0, 500),
                Decimal.of(7, 16383)));
        for (int i = 0; i < 20_000; i++) {
            BigInteger digits = new BigInteger(random.nextInt(i % 10 == 0 ? 2000 : 70), random);
            BigDecimal value = new BigDecimal(digits, random.nextInt(-10, i % 7 == 0 ? 300 : 22));
            samples.add(Decimal.of(random.nextBoolean() ? value : value.negate()));
        }
        for (Decimal sample : samples) {
            DecimalVector values = new DecimalVector();
            values.set(0, sample);
            assertThat(((DecimalVector) roundTrip(StoredType.NUMERIC, values)).get(0))
                    .isEqualTo(sample);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "SIGNED, 1, -128",
        "SIGNED, 2, -2",
        "SIGNED, 4, -2147483648",
        "SIGNED, 8, -9223372036854775808",
        "UNSIGNED, 1, 255",
        "UNSIGNED, 4, 4294967295",
        "FLOAT, 4, 4609434218613702656",
        "TID, 6, 281470681743367"
    })
    void keepsScalars(StoredForm form, int length, long value) {
        LongVector values = new LongVector();
        values.set(0, value);
        ValueType type = new StoredType(form, length, Integer.lowestOneBit(length));
        assertThat(((LongVector) roundTrip(type, values)).get(0)).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource({"0, 2", "126, 128", "127, 135"})
    void padsOnlyLongHeaders(int length, int end) {
        BytesVector values = new BytesVector();
        values.setString(0, "x".repeat(length));
        BytesBuilder out = new BytesBuilder();
        out.appendByte(1);
        StoredValues.writePacked(StoredType.TEXT, values, 0, out, 0);
        assertThat(out.length()).isEqualTo(end);
        assertThat(((BytesVector) roundTrip(StoredType.TEXT, values)).get(0)).isEqualTo(values.get(0));
    }

    private static Vector roundTrip(ValueType type, Vector values) {
        BytesBuilder out = new BytesBuilder();
        out.appendByte(1);
        StoredValues.writePacked(type, values, 0, out, 0);
        Vector read = type.newVector();
        assertThat(StoredValues.read(type, out.array(), 0, 1, read, 0)).isEqualTo(out.length());
        return read;
    }
}
