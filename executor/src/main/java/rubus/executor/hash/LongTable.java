package rubus.executor.hash;

import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/// Numbers distinct longs from 0 in order of arrival.
///
/// Keys that come in rising order are [RankedKeys]. Failing that, while they lie close together, a key is the address
/// of its number. Otherwise the table is hashed, with open addressing. Each batch is looked over first, so that the
/// loops never stop to grow.
final class LongTable {
    private static final int PAGE_BITS = 11;
    private static final int PAGE_SLOTS = 1 << PAGE_BITS;
    /// Addresses take less memory than a hash table does up to about this many for each key.
    private static final int MOST_ADDRESSES_PER_KEY = 16;
    /// A few keys are quick to hash, and not worth a page.
    private static final int FEWEST_ADDRESSED = 64;

    private static final long MOST_ADDRESSES = 1L << 34;
    /// Ranks take no more memory than a hash table does up to about this many bits for each key.
    private static final int MOST_BITS_PER_KEY = 256;
    /// Fewer slots than this are in the processor's cache anyway.
    private static final int FEWEST_TO_PREFETCH = 1 << 16;

    private long[] keys = new long[0];
    private int size;
    private int blank = KeyTable.ABSENT;
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;

    /// Null once a key has been out of order or far away.
    private @Nullable RankedKeys ranked = new RankedKeys();
    /// Whether the last batch brought no new key, so that the next one probably will not.
    private boolean settled;

    /// Number plus 1 by key, in pages from [#firstPage] on; null while the table is hashed.
    private int @Nullable [][] pages;
    /// Stands for each page that has no key.
    private int[] emptyPage = new int[0];

    private long firstPage;
    private int pageCount;
    /// A key's hash above its number plus 1.
    private long[] slots = new long[2];

    int size() {
        return size;
    }

    long least() {
        return least;
    }

    long greatest() {
        return greatest;
    }

    /// The number that stands for no key, or [KeyTable#ABSENT].
    int blank() {
        return blank;
    }

    /// The keys by number.
    long[] keys() {
        return keys;
    }

    long retainedBytes() {
        return ((long) keys.length + slots.length) * Long.BYTES
                + (long) pageCount * PAGE_SLOTS * Integer.BYTES
                + (ranked == null ? 0 : ranked.retainedBytes());
    }

    /// Gives the next number to no key.
    void addBlank() {
        giveUpRanks();
        reserveKeys(1);
        blank = size++;
    }

    /// Sets `numbers[i]` for each `values[i]` from `from` up to `to`.
    void add(long[] values, int from, int to, int[] numbers) {
        int before = size;
        if (from < to && !(settled && from == 0 && findsAll(values, to, numbers))) {
            int rest = ranked == null ? from : addRanked(ranked, values, from, to, numbers);
            if (rest < to) {
                giveUpRanks();
                addUnranked(values, rest, to, numbers);
            }
        }
        settled = size == before;
    }

    private boolean findsAll(long[] values, int count, int[] numbers) {
        find(values, count, numbers);
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= numbers[i];
        }
        return signs >= 0;
    }

    private int addRanked(RankedKeys ranks, long[] values, int from, int to, int[] numbers) {
        reserveKeys(to - from);
        long most = (long) size + to - from + FEWEST_ADDRESSED;
        int end = ranks.add(values, from, to, numbers, keys, Math.min(MOST_BITS_PER_KEY * most, MOST_ADDRESSES));
        size = ranks.size();
        if (size > 0) {
            least = keys[0];
            greatest = keys[size - 1];
        }
        return end;
    }

    private void giveUpRanks() {
        if (ranked != null) {
            ranked = null;
            reindex();
        }
    }

    private void reindex() {
        if (size > 0) {
            pages = null;
            slots = new long[0];
            makeRoom(least, greatest, 0);
        }
    }

    private void addUnranked(long[] values, int from, int to, int[] numbers) {
        long low = least;
        long high = greatest;
        for (int i = from; i < to; i++) {
            low = Math.min(low, values[i]);
            high = Math.max(high, values[i]);
        }
        makeRoom(low, high, to - from);
        if (pages != null) {
            addAddressed(pages, values, from, to, numbers);
        } else {
            addHashed(values, from, to, numbers);
        }
    }

    void find(long[] values, int count, int[] numbers) {
        if (ranked != null) {
            ranked.find(values, count, numbers);
            return;
        }
        int[][] directory = pages;
        if (directory != null && least >> PAGE_BITS == greatest >> PAGE_BITS) {
            findInPage(directory[(int) ((least >> PAGE_BITS) - firstPage)], values, count, numbers);
            return;
        }
        if (directory == null) {
            boolean small = hashesDecide();
            prefetch(values, 0, count, numbers);
            for (int i = 0; i < count; i++) {
                numbers[i] = (int) slots[slotOf(values[i], small)] - 1;
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            long page = (values[i] >> PAGE_BITS) - firstPage;
            numbers[i] = page >= 0 && page < directory.length
                    ? directory[(int) page][(int) values[i] & (PAGE_SLOTS - 1)] - 1
                    : KeyTable.ABSENT;
        }
    }

    private void findInPage(int[] page, long[] values, int count, int[] numbers) {
        long strays = 0;
        long anchor = least;
        int mask = page.length - 1;
        for (int i = 0; i < count; i++) {
            strays |= values[i] ^ anchor;
            numbers[i] = page[(int) values[i] & mask] - 1;
        }
        for (int i = 0; strays >>> PAGE_BITS != 0 && i < count; i++) {
            numbers[i] = (values[i] ^ anchor) >>> PAGE_BITS == 0 ? numbers[i] : KeyTable.ABSENT;
        }
    }

    /// Replaces each key by its image, keeping its number. The function must rise.
    void rekey(LongUnaryOperator image) {
        for (int number = 0; number < size; number++) {
            keys[number] = image.applyAsLong(keys[number]);
        }
        if (size > 0) {
            least = image.applyAsLong(least);
            greatest = image.applyAsLong(greatest);
            ranked = null;
            reindex();
        }
    }

    private void addAddressed(int[][] directory, long[] values, int from, int to, int[] numbers) {

        for (int i = from; i < to; i++) {
            long key = values[i];
            int number = directory[(int) ((key >> PAGE_BITS) - firstPage)][(int) key & (PAGE_SLOTS - 1)] - 1;
            if (number < 0) {
                number = size++;
                keys[number] = key;
                address(directory, key, number);
            }
            numbers[i] = number;
        }
    }

    private void address(int[][] directory, long key, int number) {
        int page = (int) ((key >> PAGE_BITS) - firstPage);
        if (directory[page] == emptyPage) {
            directory[page] = new int[PAGE_SLOTS];
            pageCount++;
        }
        directory[page][(int) key & (PAGE_SLOTS - 1)] = number + 1;
    }

    private void addHashed(long[] values, int from, int to, int[] numbers) {
        boolean small = hashesDecide();
        prefetch(values, from, to, numbers);
        for (int i = from; i < to; i++) {
            long key = values[i];
            int slot = slotOf(key, small);
            int number = (int) slots[slot] - 1;
            if (number < 0) {
                number = size++;
                keys[number] = key;
                slots[slot] = entry(key, number);
            }
            numbers[i] = number;
        }
    }

    /// Reads the keys' slots, and the keys that those lead to, in loops without branches, so that their cache misses
    /// overlap.
    private void prefetch(long[] values, int from, int to, int[] scratch) {
        if (slots.length < FEWEST_TO_PREFETCH) {
            return;
        }
        for (int i = from; i < to; i++) {
            scratch[i] = Hashing.ofLong(values[i]);
        }
        for (int i = from; i < to; i++) {
            scratch[i] = Hashing.likelyMatch(slots[scratch[i] & (slots.length - 1)], scratch[i]);
        }
        for (int i = hashesDecide() ? to : from; i < to; i++) {
            scratch[i] = (int) keys[Math.max(scratch[i] - 1, 0)];
        }
    }

    private boolean hashesDecide() {
        return least >= 0 && greatest >>> Integer.SIZE == 0;
    }

    /// The slot that holds the key, or the empty one where it belongs.
    private int slotOf(long key, boolean small) {
        int mask = slots.length - 1;
        int hash = Hashing.ofLong(key);
        int slot = hash & mask;
        boolean decides = small && key >>> Integer.SIZE == 0;
        for (long entry = slots[slot]; entry != 0; entry = slots[slot]) {
            if ((int) (entry >>> Integer.SIZE) == hash && (decides || keys[(int) entry - 1] == key)) {
                break;
            }
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private static long entry(long key, int number) {
        return (long) Hashing.ofLong(key) << Integer.SIZE | (number + 1L);
    }

    private void reserveKeys(int more) {
        if (keys.length - size < more) {
            keys = Arrays.copyOf(keys, Math.max(Math.addExact(size, more), 2 * keys.length));
        }
    }

    /// Gets ready for up to `more` new keys, after which all will lie between `low` and `high`.
    private void makeRoom(long low, long high, int more) {
        reserveKeys(more);
        least = low;
        greatest = high;
        long most = (long) size + more;
        long span = high - low;
        // Giving addresses up takes twice the sparseness, so that the table does not go to and fro.
        long affordable = MOST_ADDRESSES_PER_KEY * (most + (long) PAGE_SLOTS) * (pages == null ? 1 : 2);
        if (span >= 0 && span < Math.min(affordable, MOST_ADDRESSES) && (pages != null || most >= FEWEST_ADDRESSED)) {
            cover(low >> PAGE_BITS, high >> PAGE_BITS);
        } else if (pages != null || 2 * most > slots.length) {
            // A small table can afford to be nearly empty, so that a search seldom takes a second step.
            int capacity = Math.toIntExact((most < FEWEST_ADDRESSED ? 32 : 4) * Long.highestOneBit(most));
            if (slots.length > 0) {
                slots = Hashing.grown(slots, capacity);
            } else {
                hashAll(capacity);
            }
        }
    }

    private void cover(long lowPage, long highPage) {
        int[][] old = pages;
        if (old != null && lowPage >= firstPage && highPage < firstPage + old.length) {
            return;
        }
        emptyPage = emptyPage.length == 0 ? new int[PAGE_SLOTS] : emptyPage;
        long margin = (highPage - lowPage) / 2;
        long first = old == null ? lowPage : Math.min(firstPage, lowPage - margin);
        long end = old == null ? highPage + 1 : Math.max(firstPage + old.length, highPage + margin + 1);
        int[][] directory = new int[(int) (end - first)][];
        Arrays.fill(directory, emptyPage);
        if (old != null) {
            System.arraycopy(old, 0, directory, (int) (firstPage - first), old.length);
        }
        firstPage = first;
        pages = directory;
        if (old == null) {
            slots = new long[0];
            pageCount = 0;
            for (int number = 0; number < size; number++) {
                if (number != blank) {
                    address(directory, keys[number], number);
                }
            }
        }
    }

    private void hashAll(int capacity) {
        pages = null;
        pageCount = 0;
        slots = new long[capacity];
        long[] some = new long[Math.min(size, PAGE_SLOTS)];
        int[] scratch = new int[some.length];
        for (int first = 0; first < size; first += some.length) {
            int count = Math.min(some.length, size - first);
            System.arraycopy(keys, first, some, 0, count);
            prefetch(some, 0, count, scratch);
            for (int i = 0; i < count; i++) {
                if (first + i != blank) {
                    slots[Hashing.freeSlot(slots, Hashing.ofLong(some[i]))] = entry(some[i], first + i);
                }
            }
        }
    }
}
