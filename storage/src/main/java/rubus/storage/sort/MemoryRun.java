package rubus.storage.sort;

import java.util.ArrayDeque;
import java.util.Arrays;
import rubus.storage.error.Cancellation;
import rubus.storage.vector.Bytes;

/// Entries in memory, packed into chunks. Sorting moves only each entry's address and eight bytes of its key.
public final class MemoryRun {
    /// An address is a chunk's number above this many bits of offset. A longer entry has a chunk to itself.
    private static final int OFFSET_BITS = 17;

    private static final int CHUNK_BYTES = 1 << OFFSET_BITS;
    private static final int FIRST_CHUNK_BYTES = 1024;
    private static final int PREFETCHED_ENTRIES = 64;
    private static final int CACHE_LINE_BYTES = 64;
    private static final int MOST_CHUNKS = 1 << (Integer.SIZE - 1 - OFFSET_BITS);
    /// A word and an address, and the same again while sorting.
    private static final int BYTES_PER_ENTRY = 2 * (Long.BYTES + Integer.BYTES);

    /// Entries whose keys agree in their first `depth` bytes.
    private record Tie(int from, int to, int depth) {}

    private byte[][] chunks = {new byte[FIRST_CHUNK_BYTES]};
    private int lastChunk;
    private int used;
    private long chunkBytes = FIRST_CHUNK_BYTES;

    private long[] words = new long[16];
    private int[] addresses = new int[16];
    private int size;
    private int longestKey;

    /// Keeps the compiler from dropping the reads of [#prefetch].
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    public int size() {
        return size;
    }

    public long retainedBytes() {
        return chunkBytes + (long) size * BYTES_PER_ENTRY;
    }

    boolean isFull() {
        return lastChunk == MOST_CHUNKS - 1;
    }

    public void add(Bytes key, Bytes payload) {
        int length = SortedEntries.HEADER_BYTES + key.length() + payload.length();
        if (length > chunks[lastChunk].length - used) {
            addChunk(length);
        }
        if (size == words.length) {
            words = Arrays.copyOf(words, 2 * size);
            addresses = Arrays.copyOf(addresses, words.length);
        }
        SortedEntries.write(key, payload, chunks[lastChunk], used);
        words[size] = SortedEntries.word(key, 0);
        addresses[size++] = lastChunk << OFFSET_BITS | used;
        used += length;
        longestKey = Math.max(longestKey, key.length());
    }

    /// Sorts by the first eight bytes, then each tie by the next eight, and so on. It may be called only once.
    public SortedEntries sort(Cancellation cancellation) {
        WordSort sort = new WordSort(words, addresses, cancellation);
        sort.sort(0, size);
        ArrayDeque<Tie> ties = new ArrayDeque<>();
        findTies(0, size, Long.BYTES, ties);
        while (!ties.isEmpty()) {
            cancellation.check();
            Tie tie = ties.pop();
            for (int i = tie.from; i < tie.to; i++) {
                words[i] = SortedEntries.word(key(addresses[i]), tie.depth);
            }
            sort.sort(tie.from, tie.to);
            findTies(tie.from, tie.to, tie.depth + Long.BYTES, ties);
        }
        return new SortedEntries() {
            private int position;

            @Override
            public boolean next() {
                if (position == size) {
                    return false;
                }
                if (position % PREFETCHED_ENTRIES == 0) {
                    prefetch(position);
                }
                int address = addresses[position++];
                show(chunks[address >>> OFFSET_BITS], address & (CHUNK_BYTES - 1));
                return true;
            }
        };
    }

    /// Sorted entries lie all over memory. Reads that do not depend on each other wait for it together.
    private void prefetch(int from) {
        int sum = 0;
        int to = Math.min(size, from + PREFETCHED_ENTRIES);
        int span = (int) Math.min(chunkBytes / size, 3 * CACHE_LINE_BYTES);
        for (int i = from; i < to; i++) {
            byte[] chunk = chunks[addresses[i] >>> OFFSET_BITS];
            int offset = addresses[i] & (CHUNK_BYTES - 1);
            int last = Math.min(offset + span, chunk.length - 1);
            sum += chunk[offset] + chunk[(offset + last) >>> 1] + chunk[last];
        }
        prefetched = sum;
    }

    private void findTies(int from, int to, int depth, ArrayDeque<Tie> ties) {
        if (depth >= longestKey) {
            return;
        }
        for (int start = from, end; start < to; start = end) {
            end = start + 1;
            while (end < to && words[end] == words[start]) {
                end++;
            }
            // No key is a prefix of another, so if one of them has ended, they are all equal.
            if (end - start > 1 && key(addresses[start]).length() > depth) {
                ties.push(new Tie(start, end, depth));
            }
        }
    }

    private Bytes key(int address) {
        return SortedEntries.key(chunks[address >>> OFFSET_BITS], address & (CHUNK_BYTES - 1));
    }

    private void addChunk(int needed) {
        int length = Math.max(needed, (int) Math.min(CHUNK_BYTES, chunkBytes));
        if (++lastChunk == chunks.length) {
            chunks = Arrays.copyOf(chunks, 2 * chunks.length);
        }
        chunks[lastChunk] = new byte[length];
        chunkBytes += length;
        used = 0;
    }
}
