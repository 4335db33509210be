package rubus.executor.hash;

import static rubus.storage.error.SqlState.PROGRAM_LIMIT_EXCEEDED;

import java.util.Arrays;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LittleEndian;

/// Numbers distinct byte strings from 0 in order of arrival, by open addressing.
///
/// A slot leads straight to a *record* of a string's number, length and bytes, so that a search misses the processor's
/// cache only twice. Records lie in pages, and a record's address is its page followed by its offset in words.
final class BytesTable {
    private static final int OFFSET_BITS = 16;
    private static final int LARGEST_PAGE_BYTES = Long.BYTES << OFFSET_BITS;
    private static final int LENGTH = Integer.BYTES;
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    /// A string's hash above its record's address. The first page holds no record, so that no address is 0.
    private long[] slots = new long[16];

    private byte[][] pages = {new byte[HEADER_BYTES]};
    private int lastPage;
    private int lastPageUsed = HEADER_BYTES;
    private long pageBytes;
    private int size;
    private int blank = KeyTable.ABSENT;

    int size() {
        return size;
    }

    long retainedBytes() {
        return pageBytes + (long) slots.length * Long.BYTES;
    }

    /// The number that stands for no string.
    int blank(boolean add) {
        if (add && blank == KeyTable.ABSENT) {
            blank = size++;
        }
        return blank;
    }

    /// Reads the slots of some hashes, and the records that those lead to, so that their cache misses overlap.
    void prefetch(int[] hashes, int count, int[] scratch) {
        for (int i = 0; i < count; i++) {
            scratch[i] = Hashing.likelyMatch(slots[hashes[i] & (slots.length - 1)], hashes[i]);
        }
        for (int i = 0; i < count; i++) {
            byte[] page = pages[scratch[i] >>> OFFSET_BITS];
            int at = offsetOf(scratch[i]);
            scratch[i] = page[at + HEADER_BYTES + LittleEndian.getInt(page, at + LENGTH) - 1];
        }
    }

    int look(Bytes key, int hash, boolean add) {
        int mask = slots.length - 1;
        int slot = hash & mask;
        for (long entry = slots[slot]; entry != 0; entry = slots[slot]) {
            if ((int) (entry >>> Integer.SIZE) == hash) {
                byte[] page = pages[(int) entry >>> OFFSET_BITS];
                int at = offsetOf((int) entry);
                if (new Bytes(page, at + HEADER_BYTES, LittleEndian.getInt(page, at + LENGTH)).equals(key)) {
                    return LittleEndian.getInt(page, at);
                }
            }
            slot = (slot + 1) & mask;
        }
        if (!add) {
            return KeyTable.ABSENT;
        }
        slots[slot] = (long) hash << Integer.SIZE | store(key.array(), key.offset(), key.length());
        if (2L * size > slots.length) {
            slots = Hashing.grown(slots, Math.multiplyExact(2, slots.length));
        }
        return size - 1;
    }

    private static int offsetOf(int address) {
        return (address & ((1 << OFFSET_BITS) - 1)) * Long.BYTES;
    }

    /// Gives a string the next number, and returns its record's address.
    private long store(byte[] array, int offset, int length) {
        int recordBytes = Math.ceilDiv(HEADER_BYTES + length, Long.BYTES) * Long.BYTES;
        if (recordBytes > pages[lastPage].length - lastPageUsed) {
            addPage(Math.max(recordBytes, Math.clamp(pageBytes, 128, LARGEST_PAGE_BYTES)));
        }
        byte[] page = pages[lastPage];
        int at = lastPageUsed;
        lastPageUsed += recordBytes;
        LittleEndian.setInt(page, at, size++);
        LittleEndian.setInt(page, at + LENGTH, length);
        System.arraycopy(array, offset, page, at + HEADER_BYTES, length);
        return (long) lastPage << OFFSET_BITS | at / Long.BYTES;
    }

    private void addPage(int bytes) {
        if (lastPage + 1 == 1 << (Integer.SIZE - OFFSET_BITS)) {
            throw new SqlException(PROGRAM_LIMIT_EXCEEDED, "hash table is too large").hint("Lower \"work_mem\".");
        }
        pages = lastPage + 1 < pages.length ? pages : Arrays.copyOf(pages, 2 * pages.length);
        pages[++lastPage] = new byte[bytes];
        lastPageUsed = 0;
        pageBytes += bytes;
    }
}
