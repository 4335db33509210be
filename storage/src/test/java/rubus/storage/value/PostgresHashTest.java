package rubus.storage.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;

/// The expected values are what PostgreSQL's hash functions return.
class PostgresHashTest {
    @ParameterizedTest
    @CsvSource({"1, 8E731746", "0, EFBEC0AF", "-1, 16FE094A", "5000000000, D6942348", "-5000000000, 38E4C67A"})
    void hashesIntegers(long value, String hash) {
        assertThat(PostgresHash.ofLong(value)).isEqualTo(Integer.parseUnsignedInt(hash, 16));
    }

    @ParameterizedTest
    @CsvSource({"1.5, 259A2972", "NaN, B3F55F98", "-0.0, 0"})
    void hashesFloats(double value, String hash) {
        assertThat(PostgresHash.ofDouble(value)).isEqualTo(Integer.parseUnsignedInt(hash, 16));
    }

    @ParameterizedTest
    @CsvSource({"'', A7EA466D", "hello, 90859829", "'hello ', 33C6CD9A", "'héllo, append-optimized world', 4B0254EA"})
    void hashesText(String value, String hash) {
        assertThat(PostgresHash.ofBytes(Bytes.of(value))).isEqualTo(Integer.parseUnsignedInt(hash, 16));
    }

    @ParameterizedTest
    @CsvSource({"0, FFFFFFFF", "1.50, 294DD9D6", "-1.5, 294DD9D6", "12345.678, 22354F76", "0.00001, 7458B6DC"})
    void hashesNumerics(BigDecimal value, String hash) {
        DecimalVector values = new DecimalVector();
        values.set(0, Decimal.of(value));
        assertThat(PostgresHash.ofDecimal(values, 0)).isEqualTo(Integer.parseUnsignedInt(hash, 16));
    }
}
