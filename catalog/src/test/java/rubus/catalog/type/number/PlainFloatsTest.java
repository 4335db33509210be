package rubus.catalog.type.number;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.storage.vector.Bytes;

class PlainFloatsTest {
    private static final int TRIALS = 200_000;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void roundsAsTheGeneralReaderDoes(boolean single) {
        Random random = new Random(1);
        int read = 0;
        for (int i = 0; i < TRIALS; i++) {
            long digits = random.nextLong() >> random.nextInt(4, Long.SIZE);
            String text = BigDecimal.valueOf(digits, random.nextInt(17)).toPlainString();
            double value = PlainFloats.parse(Bytes.of(text), single);
            if (!Double.isNaN(value)) {
                read++;
                assertThat(value).as(text).isEqualTo(single ? Float.parseFloat(text) : Double.parseDouble(text));
            }
        }
        assertThat(read).isGreaterThan(single ? TRIALS / 5 : TRIALS * 9 / 10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", ".", "1.2.3", "1e3", " 1", "--1", "9007199254740993", "1234567890123456789"})
    void declinesOtherSpellingsAndTies(String text) {
        assertThat(PlainFloats.parse(Bytes.of(text), false)).isNaN();
    }

    @Test
    void keepsTheSignOfZero() {
        assertThat(1 / PlainFloats.parse(Bytes.of("-0.0"), false)).isNegative();
    }
}
