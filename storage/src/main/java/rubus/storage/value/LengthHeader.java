package rubus.storage.value;

import rubus.storage.vector.LittleEndian;

/// The header in front of a stored value of varying length, which PostgreSQL calls a varlena.
///
/// | first byte  | header                     | then                                                 |
/// |-------------|----------------------------|------------------------------------------------------|
/// | `xxxx xxx1` | 1 byte: size × 2 + 1       | up to 126 bytes of payload; never aligned            |
/// | `xxxx xx00` | 4 bytes: size × 4          | the payload                                          |
/// | `xxxx xx10` | 4 bytes: size × 4 + 2      | the raw length and method, and the compressed bytes  |
/// | `0000 0001` | 2 bytes: 1 and the tag, 18 | a 16-byte pointer into a TOAST table; never aligned  |
///
/// A size includes the header.
public final class LengthHeader {
    public static final int SHORT_BYTES = 1;
    public static final int LONG_BYTES = 4;
    public static final int LONGEST_SHORT_PAYLOAD = 126;
    public static final int EXTERNAL_BYTES = 2;
    /// The size of a value that is only a pointer into a TOAST table.
    public static final int EXTERNAL_SIZE = 18;

    private static final int EXTERNAL = 0x01;
    private static final int COMPRESSED = 0x02;

    private LengthHeader() {}

    public static boolean isLong(byte[] bytes, int at) {
        return (bytes[at] & 1) == 0;
    }

    public static boolean isCompressed(byte[] bytes, int at) {
        return (bytes[at] & 3) == COMPRESSED;
    }

    public static boolean isExternal(byte[] bytes, int at) {
        return bytes[at] == EXTERNAL;
    }

    /// Whether the payload follows the header as it is: neither compressed nor elsewhere.
    public static boolean isPlain(byte[] bytes, int at) {
        return !isCompressed(bytes, at) && !isExternal(bytes, at);
    }

    /// The bytes that the value takes here, header included.
    public static int size(byte[] bytes, int at) {
        if (isLong(bytes, at)) {
            return LittleEndian.getInt(bytes, at) >>> 2;
        }
        return isExternal(bytes, at) ? EXTERNAL_SIZE : Byte.toUnsignedInt(bytes[at]) >>> 1;
    }

    /// Where the payload of a plain value begins.
    public static int payload(byte[] bytes, int at) {
        return at + (isLong(bytes, at) ? LONG_BYTES : SHORT_BYTES);
    }

    public static void setShort(byte[] bytes, int at, int size) {
        bytes[at] = (byte) (size << 1 | 1);
    }

    public static void setLong(byte[] bytes, int at, int size) {
        LittleEndian.setInt(bytes, at, size << 2);
    }

    public static void setCompressed(byte[] bytes, int at, int size) {
        LittleEndian.setInt(bytes, at, size << 2 | COMPRESSED);
    }

    public static void setExternal(byte[] bytes, int at) {
        bytes[at] = EXTERNAL;
        bytes[at + 1] = EXTERNAL_SIZE;
    }
}
