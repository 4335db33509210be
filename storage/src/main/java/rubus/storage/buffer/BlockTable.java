package rubus.storage.buffer;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Which frame holds each block of one file. Reading takes no lock.
final class BlockTable {
    private static final int CHUNK_BITS = 8;
    private static final int CHUNK_SIZE = 1 << CHUNK_BITS;
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Buffer[].class);

    /// Replaced under this object's lock. A chunk is never replaced.
    private volatile Buffer[][] chunks = new Buffer[0][];

    @Nullable
    Buffer get(int block) {
        Buffer[][] current = chunks;
        int index = block >>> CHUNK_BITS;
        return index < current.length ? (Buffer) SLOT.getVolatile(current[index], block & (CHUNK_SIZE - 1)) : null;
    }

    void put(int block, Buffer buffer) {
        if (block >>> CHUNK_BITS >= chunks.length) {
            cover(block);
        }
        SLOT.setVolatile(chunks[block >>> CHUNK_BITS], block & (CHUNK_SIZE - 1), buffer);
    }

    /// Empties the block's slot, unless another frame has taken it.
    boolean remove(int block, Buffer buffer) {
        return SLOT.compareAndSet(chunks[block >>> CHUNK_BITS], block & (CHUNK_SIZE - 1), buffer, (Buffer) null);
    }

    /// No block from this one on is in the table.
    long limit() {
        return (long) chunks.length << CHUNK_BITS;
    }

    private synchronized void cover(int block) {
        Buffer[][] old = chunks;
        int needed = (block >>> CHUNK_BITS) + 1;
        if (needed > old.length) {
            Buffer[][] grown = Arrays.copyOf(old, needed + needed / 4);
            for (int i = old.length; i < grown.length; i++) {
                grown[i] = new Buffer[CHUNK_SIZE];
            }
            chunks = grown;
        }
    }
}
