package rubus.storage.heap;

import java.util.Arrays;
import rubus.storage.buffer.Buffer;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.value.Tid;

/// Tuples copied from pages into one array, each at a multiple of 8, so that they can be decoded without a lock.
///
/// Tuples are first [noted][#note] and then [copied][#copyNoted] together, in one piece if they lie close.
final class TupleCopies {
    private byte[] bytes = new byte[0];
    private int used;

    private int[] starts = new int[1];
    private int[] lengths = new int[1];
    private long[] tids = new long[1];
    private long[] indexTids = new long[1];
    private int count;
    private int copied;

    int count() {
        return count;
    }

    int usedBytes() {
        return used;
    }

    byte[] bytes() {
        return bytes;
    }

    int start(int index) {
        return starts[index];
    }

    int length(int index) {
        return lengths[index];
    }

    long tid(int index) {
        return tids[index];
    }

    long indexTid(int index) {
        return indexTids[index];
    }

    void clear() {
        used = 0;
        count = 0;
        copied = 0;
    }

    /// Makes this a copy of just one tuple.
    void copyOne(Buffer buffer, int item, int root) {
        clear();
        note(buffer.block(), item, root, buffer.page().linePointer(item));
        copyNoted(buffer.page());
    }

    /// @param root the item under which indexes list the tuple
    void note(int block, int item, int root, int linePointer) {
        if (count == starts.length) {
            starts = Arrays.copyOf(starts, 2 * count);
            lengths = Arrays.copyOf(lengths, 2 * count);
            tids = Arrays.copyOf(tids, 2 * count);
            indexTids = Arrays.copyOf(indexTids, 2 * count);
        }
        starts[count] = LinePointer.offset(linePointer);
        lengths[count] = LinePointer.length(linePointer);
        tids[count] = Tid.of(block, item);
        indexTids[count] = Tid.of(block, root);
        count++;
    }

    /// Copies the tuples noted since the last call, all of which are on this page.
    void copyNoted(Page page) {
        int low = Page.SIZE;
        int high = 0;
        int total = 0;
        for (int i = copied; i < count; i++) {
            low = Math.min(low, starts[i]);
            high = Math.max(high, starts[i] + lengths[i]);
            total += lengths[i];
        }
        if (total > 0 && total > (high - low) / 4) {
            int shift = copy(page, low, high - low) - low;
            for (int i = copied; i < count; i++) {
                starts[i] += shift;
            }
        } else {
            for (int i = copied; i < count; i++) {
                starts[i] = copy(page, starts[i], lengths[i]);
            }
        }
        copied = count;
    }

    private int copy(Page page, int offset, int length) {
        int start = used;
        used += Page.align(length);
        if (used > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(used, bytes.length + bytes.length / 2));
        }
        page.getBytes(offset, bytes, start, length);
        return start;
    }
}
