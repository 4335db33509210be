package rubus.pax.encoding;

import rubus.storage.vector.BytesBuilder;

/// Appends unsigned numbers of any width, highest bit first.
final class BitWriter {
    static final int VARINT_BITS = 7;
    static final int VARINT_MORE = 1 << VARINT_BITS;

    private final BytesBuilder out;
    private int freeBits;

    BitWriter(BytesBuilder out) {
        this.out = out;
    }

    void write(long value, int width) {
        for (int left = width; left > 0; ) {
            if (freeBits == 0) {
                out.appendByte(0);
                freeBits = Byte.SIZE;
            }
            int taken = Math.min(left, freeBits);
            left -= taken;
            freeBits -= taken;
            out.array()[out.length() - 1] |= (byte) (((value >>> left) & ((1 << taken) - 1)) << freeBits);
        }
    }

    /// Writes seven bits a byte, lowest first.
    void writeVarint(long value) {
        long rest = value;
        for (; (rest >>> VARINT_BITS) != 0; rest >>>= VARINT_BITS) {
            write(rest | VARINT_MORE, Byte.SIZE);
        }
        write(rest, Byte.SIZE);
    }

    void padToByte() {
        freeBits = 0;
    }
}
