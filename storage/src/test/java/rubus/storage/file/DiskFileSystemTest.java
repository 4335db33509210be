package rubus.storage.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class DiskFileSystemTest {
    @Test
    void interruptingOneUserOfAFileHarmsNone(@TempDir Path directory) throws Exception {
        MemorySegment bytes = MemorySegment.ofArray(new byte[1 << 16]);
        try (DataFile file = new DiskFileSystem(false).openOrCreate(directory.resolve("file"))) {
            FutureTask<Boolean> writes = new FutureTask<>(() -> {
                Thread.currentThread().interrupt();
                for (int i = 0; i < 300; i++) {
                    file.write(0, bytes);
                }
                return Thread.interrupted();
            });
            Thread writer = Thread.ofPlatform().start(writes);
            while (!writes.isDone()) {
                writer.interrupt();
                assertThat(file.size()).isLessThanOrEqualTo(bytes.byteSize());
                LockSupport.parkNanos(200_000);
            }
            assertThat(writes.get()).as("the thread is still told").isTrue();
            assertThat(file.size()).isEqualTo(bytes.byteSize());
        }
    }
}
