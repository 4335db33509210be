package rubus.executor.hash;

import rubus.storage.value.LittleEndian;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Selection;

/// Open addressing over encoded keys. Each slot holds the key's hash above its number plus 1.
final class BytesKeyTable extends KeyTable {
    private final BytesVector stored = new BytesVector();
    private long[] slots = new long[FIRST_CAPACITY];
    private int size;

    static int hash(Bytes key, int seed) {
        byte[] array = key.array();
        long hash = key.length() + seed * MIXER;
        int at = key.offset();
        for (; at + Long.BYTES <= key.end(); at += Long.BYTES) {
            hash = mix(hash ^ LittleEndian.getLong(array, at));
        }
        long tail = 0;
        for (; at < key.end(); at++) {
            tail = tail << Byte.SIZE | Byte.toUnsignedLong(array[at]);
        }
        return (int) mix(mix(hash ^ tail));
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public long retainedBytes() {
        return stored.retainedBytes() + (long) slots.length * Long.BYTES;
    }

    @Override
    void look(Probe probe, Batch keys, Selection rows, int[] numbers, boolean add) {
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.row(i);
            numbers[row] = look(probe.encode(keys, row), add);
        }
    }

    private int look(Bytes key, boolean add) {
        int hash = hash(key, 0);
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
            return ABSENT;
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
        long[] larger = new long[2 * slots.length];
        int mask = larger.length - 1;
        for (long entry : slots) {
            if (entry != 0) {
                int slot = (int) (entry >>> Integer.SIZE) & mask;
                while (larger[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                larger[slot] = entry;
            }
        }
        slots = larger;
    }

    private static long mix(long value) {
        long mixed = value * MIXER;
        return mixed ^ mixed >>> Integer.SIZE;
    }
}
