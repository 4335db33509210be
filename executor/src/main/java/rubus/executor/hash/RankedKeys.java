package rubus.executor.hash;

import java.util.Arrays;

/// Numbers longs whose first appearances are in rising order, as the keys of a table that was loaded in order are.
///
/// There is a bit for each value of the range, and a key's number is the count of bits before its own. That is a
/// sixteenth of the size of a table of addresses, and is written from front to back.
final class RankedKeys {
    private static final int WORD_SHIFT = 6;

    /// Each word of bits, followed by the number of its first key.
    private long[] words = new long[0];

    private long least;
    private long greatest;
    private int size;

    long retainedBytes() {
        return (long) words.length * Long.BYTES;
    }

    /// Sets `numbers[i]` for each `values[i]` from `from` on and puts new keys in `keys` by number. It stops at `to` or
    /// at the first key that is out of order or `mostSpan` above the least, and returns where.
    int add(long[] values, int from, int to, int[] numbers, long[] keys, long mostSpan) {
        for (int i = from; i < to; i++) {
            long key = values[i];
            if (key == greatest && size > 0) {
                numbers[i] = size - 1;
            } else if (key < greatest && size > 0) {
                numbers[i] = numberOf(key);
                if (numbers[i] == KeyTable.ABSENT) {
                    return i;
                }
            } else if (append(key, mostSpan)) {
                keys[size - 1] = key;
                numbers[i] = size - 1;
            } else {
                return i;
            }
        }
        return to;
    }

    int size() {
        return size;
    }

    void find(long[] values, int count, int[] numbers) {
        for (int i = 0; i < count; i++) {
            numbers[i] = size == 0 ? KeyTable.ABSENT : numberOf(values[i]);
        }
    }

    private boolean append(long key, long mostSpan) {
        least = size == 0 ? key : least;
        long bit = key - least;
        if (bit < 0 || bit >= mostSpan) {
            return false;
        }
        int at = 2 * (int) (bit >>> WORD_SHIFT);
        if (at >= words.length) {
            words = Arrays.copyOf(words, Math.max(at + 2, 2 * words.length));
        }
        long word = words[at];
        words[at + 1] = (long) size++ - Long.bitCount(word);
        words[at] = word | 1L << bit;
        greatest = key;
        return true;
    }

    private int numberOf(long key) {
        if (key < least || key > greatest) {
            return KeyTable.ABSENT;
        }
        long bit = key - least;
        int at = 2 * (int) (bit >>> WORD_SHIFT);
        // The key's bit ends up as the sign, with the earlier bits below it.
        long upToKey = words[at] << ~bit;
        return (((int) words[at + 1] + Long.bitCount(upToKey)) & (int) (upToKey >> (Long.SIZE - 1))) - 1;
    }
}
