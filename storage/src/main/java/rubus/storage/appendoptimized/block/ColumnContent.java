package rubus.storage.appendoptimized.block;

import rubus.storage.value.KeyForm;
import rubus.storage.value.StoredForm;
import rubus.storage.value.ValueType;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LittleEndian;

/// The content of a block of one column. Values follow one another with their padding, and NULLs take no bytes.
///
/// A plain block is a header, a bitmap of the NULLs (if any) padded to 8, and the values.
///
/// | offset | size | field of the plain header |
/// |--------|------|---------------------------|
/// | 0      | 2    | version 0                 |
/// | 2      | 2    | flags: 1 has NULLs        |
/// | 4      | 2    | rows; 2 zero bytes follow |
/// | 8      | 4    | bytes of the bitmap       |
/// | 12     | 4    | bytes of the values       |
///
/// In an `rle_type` block an *item* is a value that differs from the row before, and an *entry* is an item or a NULL.
///
/// | part         | present | content                                                                            |
/// |--------------|---------|------------------------------------------------------------------------------------|
/// | header       | always  | 2 bytes each: version 2, flags; 4 bytes each: rows, stored values, bytes of values |
/// | run header   | flag 2  | 4 bytes each: NULL bits, run bits, counts, bytes of counts                         |
/// | delta header | flag 4  | 4 bytes each: delta bits, deltas, bytes of deltas                                  |
/// | NULLs        | flag 1  | a bit for each entry                                                               |
/// | runs         | flag 2  | a bit for each item, set if it repeats; for each such, how often                   |
/// | deltas       | flag 4  | a bit for each item, set if it is a difference from the item before; those         |
/// | values       | always  | after padding to 8, the items that are not differences                             |
///
/// A count has 1 to 4 bytes, high byte first, with its length less one in the top two bits. A delta is the same, with
/// the next bit set if it is not negative.
final class ColumnContent {
    static final int HEADER_BYTES = 16;
    static final int RUN_HEADER_BYTES = 16;
    static final int DELTA_HEADER_BYTES = 12;
    static final int PLAIN_VERSION = 0;
    static final int RUN_LENGTH_VERSION = 2;
    static final int HAS_NULLS = 1;
    static final int HAS_RUNS = 2;
    static final int HAS_DELTAS = 4;

    static final int LENGTH_BITS = 2;
    static final int DELTA_TAG_BITS = 3;
    static final long DELTA_LIMIT = 1L << (Integer.SIZE - DELTA_TAG_BITS);

    private ColumnContent() {}

    /// Whether values of the type may be stored as differences: the integers of 4 and 8 bytes, dates and times.
    static boolean takesDeltas(ValueType type) {
        return type.storedForm() == StoredForm.SIGNED
                && type.length() >= Integer.BYTES
                && type.keyForm() == KeyForm.INTEGER;
    }

    /// Appends the version, the flags and then words of 4 bytes.
    static void appendHeader(BytesBuilder out, int version, int flags, int... words) {
        appendWords(out, flags << Short.SIZE | version);
        appendWords(out, words);
    }

    static void appendWords(BytesBuilder out, int... words) {
        for (int word : words) {
            int at = out.extend(Integer.BYTES);
            LittleEndian.setInt(out.array(), at, word);
        }
    }

    static void appendCount(BytesBuilder out, int count) {
        appendTagged(out, count, LENGTH_BITS, 0);
    }

    static void appendDelta(BytesBuilder out, int delta) {
        appendTagged(out, Math.abs(delta), DELTA_TAG_BITS, delta >= 0 ? 1 : 0);
    }

    private static void appendTagged(BytesBuilder out, int magnitude, int tagBits, int sign) {
        int length = Bitmap.bytesFor(Integer.SIZE - Integer.numberOfLeadingZeros(magnitude) + tagBits);
        int tag = (length - 1) << (tagBits - LENGTH_BITS) | sign;
        int start = out.length();
        out.appendInt(tag << (Integer.SIZE - tagBits) | magnitude << (Integer.SIZE - Byte.SIZE * length));
        out.truncate(start + length);
    }
}
