package rubus.storage.appendoptimized.block;

import java.util.Arrays;
import rubus.storage.vector.BytesBuilder;

/// A bitmap that grows at its end. Each byte fills from its lowest bit.
final class Bitmap {
    private byte[] bytes = new byte[Long.BYTES];
    private int size;

    static int bytesFor(int bits) {
        return (bits + Byte.SIZE - 1) >>> 3;
    }

    /// A bit of the bitmap that begins at `start`.
    static boolean isSet(byte[] bytes, int start, int bit) {
        return (bytes[start + (bit >>> 3)] & (1 << (bit & 7))) != 0;
    }

    static void set(byte[] bytes, int start, int bit) {
        bytes[start + (bit >>> 3)] |= (byte) (1 << (bit & 7));
    }

    int size() {
        return size;
    }

    void add(boolean bit) {
        addClear(1);
        if (bit) {
            setLast();
        }
    }

    void addClear(int count) {
        size += count;
        if (bytesFor(size) > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * bytesFor(size));
        }
    }

    void setLast() {
        set(bytes, 0, size - 1);
    }

    void clear() {
        Arrays.fill(bytes, 0, bytesFor(size), (byte) 0);
        size = 0;
    }

    void appendTo(BytesBuilder out) {
        out.append(bytes, 0, bytesFor(size));
    }
}
