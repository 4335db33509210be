package rubus.catalog.type.json;

import static rubus.catalog.type.json.Jsonb.OFFSETS_PER_MEMBER;

import rubus.storage.vector.LittleEndian;

/// Finds the parts of a [Jsonb] that lies from `start` up to `end` in an array, for the walks that visit too many
/// values to make an object of each.
final class JsonbLayout {
    /// What [#find] returns for a key that is missing.
    static final int MISSING = -1;

    private JsonbLayout() {}

    static int tag(byte[] array, int end) {
        return array[end - 1] & ((1 << Jsonb.TAG_BITS) - 1);
    }

    /// The number of parts of an array or object.
    static int count(byte[] array, int end) {
        return number(array, end, 0);
    }

    /// The offset of the end of an array's element.
    static int elementEnd(byte[] array, int end, int count, int index) {
        return number(array, end, count - index);
    }

    static int keyStart(byte[] array, int end, int count, int index) {
        return number(array, end, OFFSETS_PER_MEMBER * (count - index));
    }

    /// The offset of a member's value, which is where its key ends.
    static int valueStart(byte[] array, int end, int count, int index) {
        return number(array, end, OFFSETS_PER_MEMBER * (count - index) - 1);
    }

    static int valueEnd(byte[] array, int end, int count, int index) {
        return number(array, end, OFFSETS_PER_MEMBER * (count - index) - 2);
    }

    /// The index of the object's member that has a key.
    static int find(byte[] array, int start, int end, byte[] key, int keyStart, int keyEnd) {
        int count = count(array, end);
        int low = 0;
        int high = count;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int from = start + keyStart(array, end, count, middle);
            int order = compareKeys(array, from, start + valueStart(array, end, count, middle), key, keyStart, keyEnd);
            if (order == 0) {
                return middle;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return MISSING;
    }

    /// Shorter keys come first. Most are too short for a bulk comparison to pay.
    static int compareKeys(byte[] one, int oneStart, int oneEnd, byte[] other, int otherStart, int otherEnd) {
        int order = (oneEnd - oneStart) - (otherEnd - otherStart);
        for (int i = 0; order == 0 && oneStart + i < oneEnd; i++) {
            order = Byte.compareUnsigned(one[oneStart + i], other[otherStart + i]);
        }
        return order;
    }

    /// One of the numbers before the tag, where 0 is the last.
    private static int number(byte[] array, int end, int index) {
        int widthLog = array[end - 1] >> Jsonb.TAG_BITS;
        if (widthLog == 0) {
            return array[end - 2 - index] & 0xFF;
        }
        int at = end - 1 - ((index + 1) << widthLog);
        return widthLog == 1 ? LittleEndian.getUnsignedShort(array, at) : LittleEndian.getInt(array, at);
    }
}
