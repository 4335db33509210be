package rubus.executor.hash;

import rubus.storage.vector.Bytes;

/// The hash functions of this package's tables. Their values are never stored.
final class Hashing {
    private static final long MIXER = 0x9E3779B97F4A7C15L;
    private static final int FIRST_SCRAMBLER = 0x9E3779B1;
    private static final int SECOND_SCRAMBLER = 0x85EBCA6B;

    private Hashing() {}

    /// Keys from 0 up to 2^32 all have different hashes.
    static int ofLong(long key) {
        int hash = ((int) key + (int) (((key >>> Integer.SIZE) * MIXER) >>> Integer.SIZE)) * FIRST_SCRAMBLER;
        hash = (hash ^ (hash >>> 16)) * SECOND_SCRAMBLER;
        return hash ^ (hash >>> 15);
    }

    static int ofLong(long key, int seed) {
        return (int) Bytes.mix(Bytes.mix(key) + seed * MIXER);
    }

    /// A larger table with the same entries, whose upper halves are their hashes. Taken in the order of their old
    /// slots, they are written almost in sequence. The old table is spoilt.
    static long[] grown(long[] slots, int capacity) {
        int count = 0;
        for (long entry : slots) {
            slots[count] = entry;
            count += (int) ((entry | -entry) >>> (Long.SIZE - 1));
        }
        long[] larger = new long[capacity];
        for (int i = 0; i < count; i++) {
            larger[freeSlot(larger, (int) (slots[i] >>> Integer.SIZE))] = slots[i];
        }
        return larger;
    }

    /// The lower half of the entry in a hash's own slot if its upper half is that hash, and otherwise 0.
    static int likelyMatch(long entry, int hash) {
        return (int) entry & (int) (((entry >>> Integer.SIZE ^ Integer.toUnsignedLong(hash)) - 1) >> (Long.SIZE - 1));
    }

    /// The first empty slot from the one that a hash names.
    static int freeSlot(long[] slots, int hash) {
        int mask = slots.length - 1;
        int slot = hash & mask;
        while (slots[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
