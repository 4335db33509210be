package rubus.pax.encoding;

import rubus.storage.value.StoredForm;
import rubus.storage.value.StoredValues;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LittleEndian;

/// Little-endian signed integers of 1, 2, 4 or 8 bytes, back to back.
public final class Words {
    private Words() {}

    public static void append(long value, int width, BytesBuilder out) {
        int at = out.extend(width);
        set(out.array(), at, width, value);
    }

    static long get(byte[] bytes, int at, int width) {
        return StoredValues.getScalar(StoredForm.SIGNED, width, bytes, at);
    }

    public static void set(byte[] bytes, int at, int width, long value) {
        switch (width) {
            case Long.BYTES -> LittleEndian.setLong(bytes, at, value);
            case Integer.BYTES -> LittleEndian.setInt(bytes, at, (int) value);
            case Short.BYTES -> LittleEndian.setShort(bytes, at, (int) value);
            default -> bytes[at] = (byte) value;
        }
    }

    static long[] unpack(Bytes bytes, int width) {
        long[] values = new long[bytes.length() / width];
        for (int i = 0; i < values.length; i++) {
            values[i] = get(bytes.array(), bytes.offset() + i * width, width);
        }
        return values;
    }

    static void pack(long[] values, int width, byte[] bytes) {
        for (int i = 0; i < values.length; i++) {
            set(bytes, i * width, width, values[i]);
        }
    }

    /// The bits that an unsigned value needs.
    static int bitLength(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }
}
