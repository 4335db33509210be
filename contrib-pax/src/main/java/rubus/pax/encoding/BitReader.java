package rubus.pax.encoding;

import rubus.storage.vector.Bytes;

/// Reads what a [BitWriter] wrote.
final class BitReader {
    private final byte[] bytes;
    private int next;
    private int unreadBits;

    BitReader(Bytes input) {
        this.bytes = input.array();
        this.next = input.offset();
    }

    long read(int width) {
        long value = 0;
        for (int left = width; left > 0; ) {
            if (unreadBits == 0) {
                next++;
                unreadBits = Byte.SIZE;
            }
            int taken = Math.min(left, unreadBits);
            left -= taken;
            unreadBits -= taken;
            value = value << taken | ((bytes[next - 1] >> unreadBits) & ((1 << taken) - 1));
        }
        return value;
    }

    long readVarint() {
        long value = 0;
        for (int shift = 0; ; shift += BitWriter.VARINT_BITS) {
            long part = read(Byte.SIZE);
            value |= (part & (BitWriter.VARINT_MORE - 1)) << shift;
            if (part < BitWriter.VARINT_MORE) {
                return value;
            }
        }
    }

    void skipToByte() {
        unreadBits = 0;
    }
}
