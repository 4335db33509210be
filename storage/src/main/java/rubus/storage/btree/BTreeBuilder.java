package rubus.storage.btree;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import rubus.storage.buffer.BulkWriter;
import rubus.storage.error.SqlException;
import rubus.storage.page.Page;
import rubus.storage.page.PageDraft;
import rubus.storage.sort.ExternalSorter;
import rubus.storage.sort.SortedEntries;
import rubus.storage.sort.Workspace;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Fills a new tree by sorting its entries and packing the pages of every level from left to right.
public final class BTreeBuilder implements AutoCloseable {
    private static final Bytes MUST_BE_UNIQUE = Bytes.of(new byte[1]);
    /// An inner page keeps room for any high key.
    private static final int INNER_FILL_BYTES = Node.CAPACITY - Node.space(Entries.MAX_BYTES);

    private final BTree tree;
    private final Workspace workspace;
    private final ExternalSorter sorter;
    private final BulkWriter output;
    private final List<Level> levels = new ArrayList<>();
    private final BytesBuilder entry = new BytesBuilder();
    private int nextBlock = Node.ROOT_BLOCK + 1;
    private int lastOffset;
    private int lastLength;

    BTreeBuilder(BTree tree, Workspace workspace) {
        this.tree = tree;
        this.workspace = workspace;
        sorter = new ExternalSorter(workspace, ExternalSorter.NO_LIMIT);
        output = tree.file().bulkWriter();
    }

    /// Adds an entry. Of those that are `unique`, no two may have the same key.
    public void add(Bytes key, long tid, boolean unique) {
        Entries.write(tree.name(), key, tid, entry);
        sorter.add(entry.view(), unique ? MUST_BE_UNIQUE : Bytes.EMPTY);
    }

    /// Writes the tree, and returns the number of its entries.
    ///
    /// @param duplicate gives the error to fail with, from the address of a row whose key is not unique
    public long finish(LongFunction<SqlException> duplicate) {
        SortedEntries sorted = sorter.finish();
        boolean keyIsTaken = false;
        long count = 0;
        for (; sorted.next(); count++) {
            Bytes next = sorted.key();
            boolean unique = sorted.payload().length() > 0;
            keyIsTaken = keyIsTaken && Entries.key(next).equals(Entries.key(lastEntry()));
            if (unique && keyIsTaken) {
                throw duplicate.apply(Entries.tid(next));
            }
            keyIsTaken |= unique;
            addToLeaf(next);
        }
        for (Level level : levels) {
            level.writeLast();
        }
        Metapage meta = new Metapage(Page.allocate());
        meta.initialize();
        output.write(Metapage.BLOCK, meta.page());
        output.finish();
        return count;
    }

    @Override
    public void close() {
        sorter.close();
    }

    private Bytes lastEntry() {
        return new Bytes(levels.getFirst().items.array(), lastOffset, lastLength);
    }

    private void addToLeaf(Bytes next) {
        if (levels.isEmpty()) {
            levels.add(new Level(0));
        }
        Level leaves = levels.getFirst();
        int space = Node.space(next.length());
        // The high key will be no longer than the last entry.
        int allowed = Math.min(tree.leafFillBytes(), Node.CAPACITY - space);
        if (leaves.usedBytes() > 0 && leaves.usedBytes() + space > allowed) {
            leaves.startPage(Entries.separator(lastEntry(), next));
        }
        lastOffset = leaves.add(next);
        lastLength = next.length();
    }

    /// The page of one level that is being filled.
    private final class Level {
        private final int number;
        private final Node node = new Node(Page.allocate());
        private final PageDraft items = new PageDraft(Node.SPECIAL_BYTES);
        /// The top level has one page, and that is the root.
        private int block = Node.ROOT_BLOCK;

        Level(int number) {
            this.number = number;
            node.initialize(number, false);
        }

        int usedBytes() {
            return Node.CAPACITY - items.freeBytes();
        }

        int add(Bytes item) {
            return items.add(item.array(), item.offset(), item.length());
        }

        void addChild(Bytes separator, int child) {
            Bytes downlink = Node.downlink(separator, child);
            if (usedBytes() + Node.space(downlink.length()) > INNER_FILL_BYTES) {
                startPage(separator);
                downlink = Node.downlink(Bytes.EMPTY, child);
            }
            add(downlink);
        }

        /// Writes the page, and begins its right sibling, on which everything from `separator` on belongs.
        void startPage(Bytes separator) {
            workspace.cancellation().check();
            if (block == Node.ROOT_BLOCK) {
                block = nextBlock++;
                levels.add(new Level(number + 1));
                levels.getLast().addChild(Bytes.EMPTY, block);
            }
            int left = block;
            block = nextBlock++;
            items.moveTo(node.page());
            node.page().insertItem(Node.HIGH_KEY, separator.array(), separator.offset(), separator.length());
            node.page().putInt(Node.RIGHT, block);
            output.write(left, node.page());
            node.initialize(number, false);
            node.page().putInt(Node.LEFT, left);
            levels.get(number + 1).addChild(separator, block);
        }

        void writeLast() {
            if (block == Node.ROOT_BLOCK) {
                node.page().putShort(Node.FLAGS, node.flags() | Node.ROOT);
            }
            items.moveTo(node.page());
            output.write(block, node.page());
        }
    }
}
