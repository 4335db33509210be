package rubus.storage.compression;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

class BlockCodecTest {
    @ParameterizedTest
    @EnumSource
    void givesBackExactlyWhatItTook(BlockCodec codec) {
        Random random = new Random(1);
        for (int length : new int[] {0, 1, 100, 70_000}) {
            byte[] raw = new byte[length];
            for (int i = 0; i < length; i++) {
                raw[i] = (byte) random.nextInt(9);
            }
            BytesBuilder out = new BytesBuilder();
            out.appendInt(7);
            codec.compress(Bytes.of(raw), 3, out);
            Bytes compressed = out.view().slice(Integer.BYTES, out.length());
            byte[] restored = new byte[length + 2];
            assertThat(codec.decompress(compressed, restored, 1, length)).isTrue();
            assertThat(new Bytes(restored, 1, length)).isEqualTo(Bytes.of(raw));
            assertThat(codec.decompress(compressed, restored, 1, length + 1)).isFalse();
            if (length > 0) {
                assertThat(codec.decompress(compressed, restored, 1, length - 1))
                        .isFalse();
                assertThat(codec.decompress(compressed.slice(0, compressed.length() - 1), restored, 1, length))
                        .isFalse();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void staysInsideItsOutputWhateverTheInput(BlockCodec codec) {
        Random random = new Random(2);
        Bytes raw = Bytes.of("the quick brown fox, the slow brown dog, ".repeat(20));
        BytesBuilder out = new BytesBuilder();
        codec.compress(raw, 1, out);
        for (int i = 0; i < 2000; i++) {
            byte[] damaged = out.view().toArray();
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            byte[] restored = new byte[raw.length() + 64];
            codec.decompress(Bytes.of(damaged), restored, 32, raw.length());
            assertThat(restored).startsWith(new byte[32]).endsWith(new byte[32]);
        }
    }
}
