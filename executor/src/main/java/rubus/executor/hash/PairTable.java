package rubus.executor.hash;

import rubus.storage.vector.Batch;

/// Numbers distinct pairs of numbers from 0 in order of arrival.
///
/// A pair is packed into as few bits as its second number needs so far, which keeps the pairs of small tables close
/// enough together to be addresses.
final class PairTable {
    private final LongTable table = new LongTable();
    private int secondBits;

    /// Replaces each of `firsts` by its pair's number. Either number may be [KeyTable#ABSENT], unless pairs are added.
    ///
    /// @param secondCount more than any second number
    void look(int[] firsts, int[] seconds, int secondCount, int count, long[] scratch, boolean add) {
        int needed = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(secondCount - 1, 0));
        if (add && needed > secondBits) {
            // Packing anew costs as much as the table is large, so a large one leaves room to grow.
            widen(table.size() > Batch.MAX_ROWS ? Math.min(needed + 3, Integer.SIZE - 1) : needed);
        }
        for (int i = 0; i < count; i++) {
            scratch[i] = (long) firsts[i] << secondBits | seconds[i];
        }
        if (add) {
            table.add(scratch, 0, count, firsts);
        } else {
            table.find(scratch, count, firsts);
        }
    }

    int size() {
        return table.size();
    }

    long retainedBytes() {
        return table.retainedBytes();
    }

    private void widen(int bits) {
        int before = secondBits;
        table.rekey(pair -> pair >>> before << bits | (pair & ((1L << before) - 1)));
        secondBits = bits;
    }
}
