package rubus.storage.btree;

import java.util.Arrays;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.Buffer;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Reads the entries of a range, in order or in reverse. It meets each entry that is there throughout exactly once.
///
/// It copies some entries of one leaf at a time, few at first and more as the scan goes on, and shrinks the range by
/// what it has copied. It holds no pin or lock between calls.
public final class BTreeCursor {
    private static final int FIRST_FETCH = 16;
    private static final int LARGEST_FETCH = 4096;

    private final BTree tree;
    private final LeafFinder leaves;
    private final @Nullable LongPredicate visibilityTest;
    private final Position low = new Position();
    private final Position high = new Position();
    private boolean backward;
    private boolean exhausted = true;
    private int fetchLimit;

    private int leafBlock;
    private long leafLsn;
    private int count;
    private int current;
    private long[] tids = new long[FIRST_FETCH];
    private int[] items = new int[FIRST_FETCH];
    private int[] keyEnds = new int[FIRST_FETCH];
    private boolean[] visibleToAll = new boolean[FIRST_FETCH];
    private final BytesBuilder keys = new BytesBuilder();

    BTreeCursor(BTree tree, @Nullable LongPredicate visibilityTest) {
        this.tree = tree;
        this.leaves = new LeafFinder(tree);
        this.visibilityTest = visibilityTest;
    }

    /// Begins a scan, whatever became of the last. The range may be changed afterwards.
    public void start(KeyRange range, boolean isBackward) {
        low.set(range.low());
        high.set(range.high());
        backward = isBackward;
        exhausted = range.isEmpty() || !tree.hasRoot();
        fetchLimit = FIRST_FETCH;
        count = 0;
        current = 0;
    }

    /// Moves to the next entry, or at first to the first, and says whether there was one.
    public boolean next() {
        if (current + 1 < count) {
            current++;
            return true;
        }
        count = 0;
        current = 0;
        while (count == 0 && !exhausted) {
            fetch();
        }
        return count > 0;
    }

    public long tid() {
        return tids[current];
    }

    /// Only on a [covering cursor][BTree#coveringCursor]. The bytes are valid until the cursor moves.
    public Bytes key() {
        return keys.view().slice(current == 0 ? 0 : keyEnds[current - 1], keyEnds[current]);
    }

    /// Always false unless this is a [covering cursor][BTree#coveringCursor].
    public boolean isVisibleToAll() {
        return visibleToAll[current];
    }

    /// Notes that no snapshot can see the entry's row, so that later scans skip it and it makes way for new entries.
    public void kill() {
        try (Buffer leaf = tree.file().pin(leafBlock)) {
            leaf.lockShared();
            // After any change the item could be another entry, even one with the same key and address.
            if (leaf.page().lsn() == leafLsn) {
                new Node(leaf.page()).kill(items[current]);
            }
            leaf.unlockShared();
        }
    }

    private void fetch() {
        if (tids.length < fetchLimit) {
            tids = Arrays.copyOf(tids, fetchLimit);
            items = Arrays.copyOf(items, fetchLimit);
            keyEnds = Arrays.copyOf(keyEnds, fetchLimit);
            visibleToAll = Arrays.copyOf(visibleToAll, fetchLimit);
        }
        keys.clear();
        Buffer leaf = backward ? lastLeafBeforeHigh() : leaves.lock(low, false);
        try {
            leafBlock = leaf.block();
            leafLsn = leaf.page().lsn();
            exhausted = backward ? copyBackward(new Node(leaf.page())) : copyForward(new Node(leaf.page()));
        } finally {
            BTree.releaseShared(leaf);
        }
        fetchLimit = Math.min(LARGEST_FETCH, 4 * fetchLimit);
    }

    /// Returns whether the range has ended.
    private boolean copyForward(Node node) {
        int last = node.lastItem();
        for (int item = node.findEntry(low); item <= last; item++) {
            if (node.compare(item, high) >= 0) {
                return true;
            }
            if (count == fetchLimit) {
                node.locate(item, false, low);
                return false;
            }
            copy(node, item);
        }
        if (node.isRightmost() || node.compare(Node.HIGH_KEY, high) >= 0) {
            return true;
        }
        node.locate(Node.HIGH_KEY, false, low);
        return false;
    }

    /// Returns whether the range has ended.
    private boolean copyBackward(Node node) {
        int first = node.firstItem();
        int end = node.findEntry(high);
        int item = end - 1;
        for (; item >= first && count < fetchLimit; item--) {
            if (node.compare(item, low) < 0) {
                return true;
            }
            copy(node, item);
        }
        if (end == first) {
            return true;
        }
        node.locate(item + 1, false, high);
        return false;
    }

    private void copy(Node node, int item) {
        if (node.isKilled(item)) {
            return;
        }
        tids[count] = node.tid(item);
        items[count] = item;
        if (visibilityTest != null) {
            node.appendKeyTo(item, keys);
            keyEnds[count] = keys.length();
            visibleToAll[count] = visibilityTest.test(tids[count]);
        }
        count++;
    }

    /// Locks the last leaf with an entry before the high end, or else the first leaf.
    private Buffer lastLeafBeforeHigh() {
        Buffer leaf = tree.descend(high, 0, false);
        while (true) {
            Node node = new Node(leaf.page());
            if (node.left() == Node.NO_BLOCK || (!node.isEmpty() && node.compare(node.firstItem(), high) < 0)) {
                return leaf;
            }
            Buffer left = stepLeft(leaf);
            leaf = left != null ? left : tree.descend(high, 0, false);
        }
    }

    /// Lets go of a leaf and locks its left sibling, or returns null if they stopped being siblings in between.
    private @Nullable Buffer stepLeft(Buffer leaf) {
        try (leaf) {
            Buffer left;
            try {
                left = tree.file().pin(new Node(leaf.page()).left());
            } finally {
                leaf.unlockShared();
            }
            left.lockShared();
            Node node = new Node(left.page());
            if (!node.isFree() && node.right() == leaf.block()) {
                return left;
            }
            BTree.releaseShared(left);
            return null;
        }
    }
}
