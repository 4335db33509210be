package rubus.storage.btree;

import java.util.Arrays;
import rubus.storage.page.Page;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LittleEndian;

/// A place in the order of entries: just before, or just after, all that begin with some bytes. It is reusable.
final class Position {
    /// Always at least a word longer than the prefix, so that comparisons can read whole words.
    private byte[] bytes = new byte[4 * Long.BYTES];

    private int length;
    private boolean after;

    Bytes prefix() {
        return new Bytes(bytes, 0, length);
    }

    void set(Bytes prefix, boolean isAfter) {
        resize(prefix.length(), isAfter);
        System.arraycopy(prefix.array(), prefix.offset(), bytes, 0, length);
    }

    void set(Position other) {
        set(other.prefix(), other.after);
    }

    void set(Page page, int offset, int count, boolean isAfter) {
        resize(count, isAfter);
        page.getBytes(offset, bytes, 0, count);
    }

    /// Compares an item's bytes with this position: negative if they come first. `offset` is that of an item.
    int compareItem(Page page, int offset, int count) {
        int order = compareCommonPart(page, offset, count);
        if (order != 0) {
            return order;
        }
        return after ? -1 : count - length;
    }

    boolean isPrefixOf(Page page, int offset, int count) {
        return count >= length && compareCommonPart(page, offset, count) == 0;
    }

    /// Roughly where this lies between two entries, from 0 to 1, if keys are spread evenly.
    double shareOfWay(Page page, int first, int firstEnd, int last) {
        int at = 0;
        int limit = Math.min(length, firstEnd - first);
        while (at < limit && page.getUnsignedByte(first + at) == page.getUnsignedByte(last + at)) {
            at++;
        }
        long from = leadingBits(page.getLong(first + at));
        long span = leadingBits(page.getLong(last + at)) - from;
        return span <= 0 ? 0 : Math.clamp((double) (leadingBits(LittleEndian.getLong(bytes, at)) - from) / span, 0, 1);
    }

    boolean precedes(Position other) {
        int common = Math.min(length, other.length);
        int order = Arrays.compareUnsigned(bytes, 0, common, other.bytes, 0, common);
        if (order != 0) {
            return order < 0;
        }
        if (length == other.length) {
            return !after && other.after;
        }
        return length < other.length ? !after : other.after;
    }

    private int compareCommonPart(Page page, int offset, int count) {
        int common = Math.min(count, length);
        for (int at = 0; at < common; at += Long.BYTES) {
            long theirs = page.getLong(offset + at);
            long ours = LittleEndian.getLong(bytes, at);
            if (theirs != ours) {
                int shift = Long.numberOfTrailingZeros(theirs ^ ours) & -Byte.SIZE;
                boolean isWithin = at + shift / Byte.SIZE < common;
                return isWithin ? (int) (theirs >>> shift & 0xFF) - (int) (ours >>> shift & 0xFF) : 0;
            }
        }
        return 0;
    }

    private static long leadingBits(long word) {
        return Long.reverseBytes(word) >>> 1;
    }

    private void resize(int newLength, boolean isAfter) {
        if (bytes.length < newLength + Long.BYTES) {
            bytes = new byte[newLength + newLength / 2 + Long.BYTES];
        }
        length = newLength;
        after = isAfter;
    }
}
