package rubus.executor.hash;

import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;

/// Open addressing over one integer column. Each slot is two longs: the key, and its number plus 1.
final class IntegerKeyTable extends KeyTable {
    private long[] slots = new long[2 * FIRST_CAPACITY];
    private int size;
    private int nullNumber = ABSENT;

    @Override
    public int size() {
        return size;
    }

    @Override
    public long retainedBytes() {
        return (long) slots.length * Long.BYTES;
    }

    @Override
    void look(Probe probe, Batch keys, Selection rows, int[] numbers, boolean add) {
        LongVector values = keys.longs(0);
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.row(i);
            if (values.isNull(row)) {
                if (add && nullNumber == ABSENT) {
                    nullNumber = size++;
                }
                numbers[row] = nullNumber;
                continue;
            }
            long key = values.get(row);
            int slot = slotOf(slots, key);
            int number = (int) slots[slot + 1] - 1;
            numbers[row] = number == ABSENT && add ? insert(slot, key) : number;
        }
    }

    private int insert(int slot, long key) {
        slots[slot] = key;
        slots[slot + 1] = ++size;
        if (4L * size > slots.length) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        long[] larger = new long[2 * slots.length];
        for (int old = 0; old < slots.length; old += 2) {
            if (slots[old + 1] != 0) {
                int slot = slotOf(larger, slots[old]);
                larger[slot] = slots[old];
                larger[slot + 1] = slots[old + 1];
            }
        }
        slots = larger;
    }

    /// The slot that holds the key, or the empty one where it belongs.
    private static int slotOf(long[] slots, long key) {
        int mask = slots.length - 2;
        long mixed = key * MIXER;
        int slot = (int) (mixed >>> Integer.SIZE ^ mixed >>> 13) & mask;
        while (slots[slot + 1] != 0 && slots[slot] != key) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }
}
