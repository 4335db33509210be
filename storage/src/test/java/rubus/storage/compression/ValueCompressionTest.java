package rubus.storage.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static rubus.storage.error.SqlState.DATA_CORRUPTED;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

class ValueCompressionTest {
    private final Random random = new Random(1);

    @Test
    void pglzGivesTheSizeThatPostgresDoes() {
        BytesBuilder out = new BytesBuilder();
        assertThat(ValueCompression.PGLZ.compress(Bytes.of("x".repeat(100_000)), out))
                .isTrue();
        assertThat(out.length()).isEqualTo(1156);

        out.clear();
        String numbers = IntStream.rangeClosed(1, 3000)
                .mapToObj(n -> "row " + n * n % 977)
                .collect(Collectors.joining(","));
        assertThat(ValueCompression.PGLZ.compress(Bytes.of(numbers), out)).isTrue();
        assertThat(out.length()).isEqualTo(7375);
    }

    @ParameterizedTest
    @EnumSource
    void restoresWhatItCompressed(ValueCompression method) {
        for (int i = 0; i < 200; i++) {
            byte[] raw = repetitive(random.nextInt(500, 30_000));
            BytesBuilder out = new BytesBuilder();
            out.extend(3);
            assertThat(method.compress(Bytes.of(raw).slice(5, raw.length), out)).isTrue();
            assertThat(ValueCompression.of(out.array(), 3)).isEqualTo(method);
            assertThat(ValueCompression.decompress(out.array(), 3)).isEqualTo(Arrays.copyOfRange(raw, 5, raw.length));
        }
    }

    @ParameterizedTest
    @EnumSource
    void leavesNoiseAlone(ValueCompression method) {
        byte[] noise = new byte[20_000];
        random.nextBytes(noise);
        BytesBuilder out = new BytesBuilder();
        assertThat(method.compress(Bytes.of(noise), out)).isFalse();
        assertThat(out.length()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void reportsDamageAsCorruption(ValueCompression method) {
        BytesBuilder out = new BytesBuilder();
        method.compress(Bytes.of(repetitive(2000)), out);
        int noticed = 0;
        for (int i = 0; i < 2000; i++) {
            byte[] damaged = out.view().toArray();
            damaged[random.nextInt(8, damaged.length)] = (byte) random.nextInt();
            try {
                assertThat(ValueCompression.decompress(damaged, 0)).hasSize(2000);
            } catch (SqlException e) {
                assertThat(e.state()).isEqualTo(DATA_CORRUPTED);
                noticed++;
            }
        }
        assertThat(noticed).isPositive();
    }

    private byte[] repetitive(int length) {
        byte[] bytes = new byte[length];
        for (int at = 0; at < length; ) {
            bytes[at++] = (byte) random.nextInt();
            int distance = random.nextInt(1, Math.min(at, 3000) + 1);
            for (int end = Math.min(length, at + random.nextInt(20, 400)); at < end; at++) {
                bytes[at] = bytes[at - distance];
            }
        }
        return bytes;
    }
}
