package rubus.pax.encoding;

import rubus.storage.vector.Bytes;
import rubus.storage.vector.LittleEndian;

/// A DATA stream before encoding.
///
/// @param width the 1, 2, 4 or 8 bytes of each value, or [#BY_OFFSETS]
/// @param offsets if the width is [#BY_OFFSETS], a 32-bit offset for each value and one for the end
public record RawStream(Bytes bytes, int width, Bytes offsets) {
    public static final int BY_OFFSETS = 0;

    int count() {
        return width == BY_OFFSETS ? offsets.length() / Integer.BYTES - 1 : bytes.length() / width;
    }

    Bytes value(int index) {
        return bytes.slice(start(index), start(index + 1));
    }

    private int start(int index) {
        return width == BY_OFFSETS
                ? LittleEndian.getInt(offsets.array(), offsets.offset() + index * Integer.BYTES)
                : index * width;
    }
}
