package rubus.executor.hash;

import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;

/// Numbers distinct byte strings from 0 in order of arrival, by open addressing.
final class BytesTable {
    private final BytesVector stored = new BytesVector();
    /// A string's hash above its number plus 1.
    private long[] slots = new long[16];

    private int size;
    private int blank = KeyTable.ABSENT;

    static int hash(Bytes key) {
        return Hashing.ofBytes(key.array(), key.offset(), key.length(), 0);
    }

    int size() {
        return size;
    }

    long retainedBytes() {
        return stored.retainedBytes() + (long) slots.length * Long.BYTES;
    }

    /// The number that stands for no string.
    int blank(boolean add) {
        if (add && blank == KeyTable.ABSENT) {
            blank = size++;
        }
        return blank;
    }

    /// Fetches the slots of some hashes, so that their cache misses overlap. The result means nothing.
    int touch(int[] hashes, int count) {
        long bits = 0;
        for (int i = 0; i < count; i++) {
            bits |= slots[hashes[i] & (slots.length - 1)];
        }
        return (int) bits;
    }

    int look(Bytes key, int hash, boolean add) {
        int mask = slots.length - 1;
        int slot = hash & mask;
        for (long entry = slots[slot]; entry != 0; entry = slots[slot]) {
            int number = (int) entry - 1;
            if ((int) (entry >>> Integer.SIZE) == hash && stored.get(number).equals(key)) {
                return number;
            }
            slot = (slot + 1) & mask;
        }
        if (!add) {
            return KeyTable.ABSENT;
        }
        stored.reserve(size + 1);
        stored.set(size, key);
        slots[slot] = (long) hash << Integer.SIZE | ++size;
        if (2L * size > slots.length) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        long[] larger = new long[Math.multiplyExact(2, slots.length)];
        for (long entry : slots) {
            if (entry != 0) {
                larger[Hashing.freeSlot(larger, (int) (entry >>> Integer.SIZE))] = entry;
            }
        }
        slots = larger;
    }
}
