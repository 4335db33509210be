package rubus.storage.btree;

import java.util.ArrayList;
import java.util.List;
import rubus.storage.buffer.Buffer;
import rubus.storage.page.Page;
import rubus.storage.value.Tid;
import rubus.storage.vector.Bytes;

/// Decodes a tree's pages for those who want to look at them.
public final class BTreePages {
    /// The tree as a whole. The root is block 0 until the first entry arrives.
    public record Meta(int magic, int version, int root, int level, int freePages) {}

    /// A page's special area.
    ///
    /// @param type `d` for a free page, else `l` for a leaf, `r` for the root and `i` for any other
    public record Links(char type, int left, int right, int level, int flags) {}

    /// One item of a page.
    ///
    /// @param tid an entry's row; a downlink's child as the block of an address; none for a high key
    /// @param key an entry's key, or the bytes of a separator
    public record Item(int number, int length, boolean isEntry, boolean killed, long tid, Bytes key) {}

    private BTreePages() {}

    public static Meta meta(BTree tree) {
        Metapage meta = new Metapage(copy(tree, Metapage.BLOCK));
        return new Meta(
                meta.page().getInt(Metapage.MAGIC),
                meta.page().getInt(Metapage.VERSION),
                tree.hasRoot() ? Node.ROOT_BLOCK : Node.NO_BLOCK,
                tree.hasRoot() ? new Node(copy(tree, Node.ROOT_BLOCK)).level() : 0,
                meta.freeCount());
    }

    /// A private copy of a block, which must exist.
    public static Page copy(BTree tree, int block) {
        Page copy = Page.allocate();
        try (Buffer buffer = tree.file().pin(block)) {
            buffer.lockShared();
            copy.copyFrom(buffer.page());
            buffer.unlockShared();
        }
        return copy;
    }

    public static boolean isMetapage(Page page) {
        return (new Node(page).flags() & Node.META) != 0;
    }

    /// Whether any bytes at all are laid out as a page of a tree, so that [#items] can decode them.
    public static boolean isWellFormed(Page page) {
        if (page.special() != Node.LEFT || page.lower() > page.upper() || page.upper() > page.special()) {
            return false;
        }
        Node node = new Node(page);
        int shortest = node.isLeaf() ? Entries.TID_BYTES : Node.CHILD_BYTES;
        for (int item = 1; item <= node.lastItem() && !isMetapage(page); item++) {
            int length = page.itemLength(item);
            if (page.itemOffset(item) + length > page.special() || (item >= node.firstItem() && length < shortest)) {
                return false;
            }
        }
        return true;
    }

    public static Links links(Page page) {
        Node node = new Node(page);
        char innerType = (node.flags() & Node.ROOT) != 0 ? 'r' : 'i';
        char liveType = node.isLeaf() ? 'l' : innerType;
        return new Links(node.isFree() ? 'd' : liveType, node.left(), node.right(), node.level(), node.flags());
    }

    /// The items of any page but the metapage, the high key first.
    public static List<Item> items(Page page) {
        Node node = new Node(page);
        List<Item> items = new ArrayList<>();
        for (int item = 1; item <= node.lastItem(); item++) {
            Bytes bytes = node.item(item);
            if (item < node.firstItem()) {
                items.add(new Item(item, bytes.length(), false, false, Tid.NONE, bytes));
            } else if (node.isLeaf()) {
                items.add(
                        new Item(item, bytes.length(), true, node.isKilled(item), node.tid(item), Entries.key(bytes)));
            } else {
                long child = Tid.of(node.child(item), 0);
                items.add(new Item(item, bytes.length(), false, false, child, node.separator(item)));
            }
        }
        return items;
    }
}
