package rubus.storage.btree;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PageEdit;
import rubus.storage.table.VacuumThrottle;
import rubus.storage.transaction.Transaction;

/// One pass over the leaves that removes dead entries and unlinks empty pages. It goes in key order, so no split can
/// carry an entry to where the pass has already been.
public final class BTreeVacuum {
    /// What a pass did.
    ///
    /// @param freedPages unlinked by this pass
    /// @param freePages waiting to be reused, those included
    public record Report(long removedEntries, long remainingEntries, int pages, int freedPages, int freePages) {
        public Report followedBy(Report later) {
            return new Report(
                    removedEntries + later.removedEntries,
                    later.remainingEntries,
                    later.pages,
                    freedPages + later.freedPages,
                    later.freePages);
        }
    }

    private record Siblings(@Nullable Buffer left, Buffer page, Buffer right) {}

    private final BTree tree;
    private final Transaction transaction;
    private final LongPredicate isDead;
    private final PageEdit edit;
    private final Position position = new Position();
    private final Position following = new Position();
    private long removed;
    private long remaining;
    private int freed;

    BTreeVacuum(BTree tree, Transaction transaction, LongPredicate isDead) {
        this.tree = tree;
        this.transaction = transaction;
        this.isDead = isDead;
        edit = tree.file().pool().newEdit();
    }

    Report run(VacuumThrottle throttle) {
        for (boolean more = tree.hasRoot(); more; position.set(following)) {
            transaction.cancellation().check();
            long removedBefore = removed;
            more = cleanLeaf();
            throttle.charge(removed > removedBefore, transaction.cancellation());
        }
        try (LockedPages pages = new LockedPages(tree.file())) {
            int free = new Metapage(pages.lock(Metapage.BLOCK).page()).freeCount();
            return new Report(removed, remaining, tree.file().blockCount(), freed, free);
        }
    }

    /// Removes the killed entries and those whose address passes the test, and returns how many there were.
    static int removeFromLeaf(Buffer leaf, LongPredicate isDead, PageEdit edit) {
        Node node = new Node(leaf.page());
        int[] items = new int[node.lastItem()];
        int count = 0;
        for (int item = node.firstItem(); item <= node.lastItem(); item++) {
            if (node.isKilled(item) || isDead.test(node.tid(item))) {
                items[count++] = item;
            }
        }
        if (count > 0) {
            edit.on(leaf).removeItems(items, count);
        }
        return count;
    }

    /// Cleans the leaf at the position, and says whether another follows.
    private boolean cleanLeaf() {
        try (LockedPages pages = new LockedPages(tree.file());
                edit) {
            Buffer leaf = pages.adopt(tree.descend(position, 0, true));
            Node node = new Node(leaf.page());
            removed += removeFromLeaf(leaf, isDead, edit);
            remaining += node.lastItem() + 1 - node.firstItem();
            edit.close();
            if (node.isRightmost()) {
                return false;
            }
            node.locate(Node.HIGH_KEY, false, following);
            if (node.isEmpty()) {
                unlink(leaf, pages);
            }
            return true;
        }
    }

    /// Unlinks an empty leaf and the ancestors that have no other child. Their range passes to the right, which
    /// changes no high key. A parent's last child cannot pass its range on, and stays until it is the only one.
    private void unlink(Buffer leaf, LockedPages pages) {
        List<Siblings> branch = new ArrayList<>();
        Buffer top = leaf;
        Node node = new Node(top.page());
        do {
            Buffer left = node.left() == Node.NO_BLOCK ? null : pages.tryLock(node.left());
            if (left == null && node.left() != Node.NO_BLOCK) {
                return;
            }
            branch.add(new Siblings(left, top, pages.lock(node.right())));
            top = pages.adopt(tree.descend(position, node.level() + 1, true));
            node = new Node(top.page());
        } while (node.firstItem() == node.lastItem() && !node.isRightmost());

        int downlink = node.findDownlink(position);
        if (downlink == node.lastItem()) {
            return;
        }
        FreeList freeList = new FreeList(tree.file(), pages);
        edit.on(top)
                .putInt(node.childOffset(downlink), node.child(downlink + 1))
                .removeItems(new int[] {downlink + 1}, 1);
        for (Siblings level : branch) {
            if (level.left != null) {
                edit.on(level.left).putInt(Node.RIGHT, level.right.block());
            }
            edit.on(level.right).putInt(Node.LEFT, new Node(level.page.page()).left());
            freeList.add(level.page, edit);
        }
        freed += branch.size();
    }
}
