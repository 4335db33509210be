package rubus.pax.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import rubus.storage.vector.BytesBuilder;

class RunLengthCodingTest {
    @Test
    void choosesAFormForEachShape() {
        assertThat(encode(7, 7, 7, 7, 7)).as("short repeat").isEqualTo("020e");
        assertThat(encode(3, -2, 1)).as("direct").isEqualTo("4402cd00");
        assertThat(encode(10, 12, 14, 16, 18, 20, 22, 24)).as("even steps").isEqualTo("c0071404");
        assertThat(encode(1, 2, 4, 7, 8, 10, 13, 14)).as("rising").isEqualTo("c2070202b6d0");
    }

    private static String encode(long... values) {
        BytesBuilder out = new BytesBuilder();
        RunLengthCoding.encode(values, out);
        assertThat(RunLengthCoding.decode(out.view(), values.length)).isEqualTo(values);
        return HexFormat.of().formatHex(out.view().toArray());
    }
}
