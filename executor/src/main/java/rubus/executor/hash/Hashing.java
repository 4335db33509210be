package rubus.executor.hash;

import rubus.storage.value.LittleEndian;

/// The hash functions of this package's tables. Their values are never stored.
final class Hashing {
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private Hashing() {}

    static int ofLong(long key) {
        return (int) fold(key);
    }

    static int ofLong(long key, int seed) {
        return (int) fold(fold(key) + seed * MIXER);
    }

    static int ofBytes(byte[] array, int offset, int length, int seed) {
        long hash = (length + seed * MIXER) * MIXER;
        int end = offset + length;
        for (int at = offset; at + Long.BYTES < end; at += Long.BYTES) {
            hash = fold(hash ^ LittleEndian.getLong(array, at));
        }
        long tail = 0;
        if (length >= Long.BYTES) {
            tail = LittleEndian.getLong(array, end - Long.BYTES);
        } else {
            for (int at = offset; at < end; at++) {
                tail = tail << Byte.SIZE | Byte.toUnsignedLong(array[at]);
            }
        }
        return (int) fold(fold(hash ^ tail));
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

    /// Both halves of a 128-bit product, so that each bit of the result depends on all of the value.
    static long fold(long value) {
        return Math.unsignedMultiplyHigh(value, MIXER) ^ value * MIXER;
    }
}
