package rubus.pax.format;

import static org.assertj.core.api.Assertions.assertThat;

import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// A file in memory.
final class MemoryFile implements FileSink, FileSource {
    final BytesBuilder content = new BytesBuilder();
    private final String name;

    MemoryFile(String name) {
        this.name = name;
    }

    @Override
    public void write(long position, Bytes bytes) {
        assertThat(position).isEqualTo(content.length());
        content.append(bytes);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int read(long position, byte[] into, int length) {
        int count = Math.clamp(content.length() - position, 0, length);
        System.arraycopy(content.array(), (int) position, into, 0, count);
        return count;
    }
}
