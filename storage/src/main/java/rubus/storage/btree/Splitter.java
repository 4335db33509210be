package rubus.storage.btree;

import java.util.stream.IntStream;
import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PageEdit;
import rubus.storage.page.Page;
import rubus.storage.vector.Bytes;

/// Makes room by splitting pages. A parent that has no room for the new downlink is split first, in a record of its
/// own, so each record holds one split and leaves the tree whole.
final class Splitter {
    private final BTree tree;
    private final PageEdit edit;

    Splitter(BTree tree, PageEdit edit) {
        this.tree = tree;
        this.edit = edit;
    }

    /// Takes over an exclusively locked page on which `target` lies, and returns, locked, the half on which it lies
    /// afterwards. That half may need splitting again. If this fails, the page has been let go.
    Buffer split(Buffer full, Position target) {
        return divide(full.block() == Node.ROOT_BLOCK ? moveDown(full) : full, target);
    }

    /// Adds a level: the root's content moves to a new page, which becomes its only child.
    private Buffer moveDown(Buffer root) {
        try (LockedPages pages = new LockedPages(tree.file());
                edit) {
            Node old = new Node(pages.adopt(root).page());
            Buffer child = new FreeList(tree.file(), pages).take(edit);
            edit.on(child).copyFrom(root.page()).putShort(Node.FLAGS, old.flags() & ~Node.ROOT);
            int level = old.level() + 1;
            Node emptied = new Node(edit.on(root).rewrite());
            emptied.initialize(level, true);
            emptied.append(Node.downlink(Bytes.EMPTY, child.block()));
            return pages.keep(child);
        }
    }

    private Buffer divide(Buffer left, Position target) {
        try (LockedPages pages = new LockedPages(tree.file());
                edit) {
            Node node = new Node(pages.adopt(left).page());
            int cut = chooseCut(node, target);
            Bytes separator =
                    node.isLeaf() ? Entries.separator(node.item(cut - 1), node.item(cut)) : node.separator(cut);
            Buffer neighbour = node.isRightmost() ? null : pages.lock(node.right());
            Buffer parent = pages.adopt(parentWithRoom(node.level() + 1, target, separator));
            Buffer right = new FreeList(tree.file(), pages).take(edit);

            copyUpperHalf(node, cut, left.block(), new Node(edit.on(right).rewrite()));
            int[] leaving = IntStream.concat(
                            IntStream.range(Node.HIGH_KEY, node.firstItem()),
                            IntStream.rangeClosed(cut, node.lastItem()))
                    .toArray();
            edit.on(left).removeItems(leaving, leaving.length).putInt(Node.RIGHT, right.block());
            insert(Node.HIGH_KEY, separator);
            if (neighbour != null) {
                edit.on(neighbour).putInt(Node.LEFT, right.block());
            }
            edit.on(parent);
            insert(new Node(parent.page()).findDownlink(target) + 1, Node.downlink(separator, right.block()));
            return pages.keep(node.reaches(target) ? left : right);
        }
    }

    private Buffer parentWithRoom(int level, Position target, Bytes separator) {
        Buffer parent = tree.descend(target, level, true);
        while (!parent.page().fits(separator.length() + Node.CHILD_BYTES)) {
            parent = split(parent, target);
        }
        return parent;
    }

    /// The first item of the right half. Where keys are rising, little more will come to the left half, so that is
    /// left nearly full.
    private int chooseCut(Node node, Position target) {
        Page page = node.page();
        boolean isRising = node.isLeaf() && (node.isRightmost() || node.compare(node.lastItem(), target) < 0);
        int rightBytes = 0;
        for (int item = node.firstItem() + 1; item <= node.lastItem(); item++) {
            rightBytes += Node.space(page.itemLength(item));
        }
        int leftBytes = Node.space(page.itemLength(node.firstItem()));
        int cut = node.firstItem() + 1;
        for (; cut < node.lastItem(); cut++) {
            int space = Node.space(page.itemLength(cut));
            rightBytes -= space;
            if (isRising ? leftBytes + space > tree.leafFillBytes() : leftBytes >= rightBytes) {
                break;
            }
            leftBytes += space;
        }
        return cut;
    }

    private static void copyUpperHalf(Node from, int cut, int leftBlock, Node to) {
        to.initialize(from.level(), false);
        to.page().putInt(Node.LEFT, leftBlock);
        to.page().putInt(Node.RIGHT, from.right());
        if (!from.isRightmost()) {
            to.append(from.item(Node.HIGH_KEY));
        }
        to.append(from.isLeaf() ? from.item(cut) : Node.downlink(Bytes.EMPTY, from.child(cut)));
        for (int item = cut + 1; item <= from.lastItem(); item++) {
            to.append(from.item(item));
        }
    }

    private void insert(int item, Bytes bytes) {
        edit.insertItem(item, bytes.array(), bytes.offset(), bytes.length());
    }
}
