package rubus.storage.btree;

import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PageEdit;
import rubus.storage.table.RowReader;
import rubus.storage.table.RowReader.Presence;
import rubus.storage.transaction.KeyClaims;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Adds entries. It keeps its leaf locked from one insert to the next, so that neighbouring keys share one descent
/// and one log record. Close it before doing anything else that might lock a page or wait; it can then be used again.
public final class BTreeWriter implements AutoCloseable {
    /// What is known about the key of a new entry.
    public enum KeyUse {
        /// No other row may have it.
        UNIQUE,
        /// Other rows may have it.
        SHARED,
        /// Other rows may have it, and older versions of this row probably do.
        NEW_VERSION
    }

    /// A cleaning that frees less than this is followed by a split anyway, or it would soon be needed again.
    private static final int WORTHWHILE_FREE_BYTES = Node.CAPACITY / 16;

    private static final int MOST_SPLITS_WITHOUT_SEARCH = 16;

    private final BTree tree;
    private final LeafFinder leaves;
    private final RowReader rows;
    private final PageEdit edit;
    private final BytesBuilder bytes = new BytesBuilder();
    private final Position entry = new Position();
    private final Position keyStart = new Position();
    private @Nullable Buffer held;

    /// Where the last entry went, while its leaf is held.
    private int lastPlace;

    /// How many full leaves to split without a search for old versions, which grows while searches find none.
    private int splitsWithoutSearch;

    private int patience;

    BTreeWriter(BTree tree, RowReader rows) {
        this.tree = tree;
        this.leaves = new LeafFinder(tree);
        this.rows = rows;
        edit = tree.file().pool().newEdit();
    }

    /// Adds an entry, unless the very same one is there. For a unique key it first waits for transactions that are
    /// adding or deleting a row with that key, and returns false, having added nothing, if there is another such
    /// row.
    public boolean insert(Transaction transaction, Bytes key, long tid, KeyUse use) {
        Entries.write(tree.name(), key, tid, bytes);
        entry.set(bytes.view(), false);
        if (use != KeyUse.UNIQUE) {
            place(transaction, lockLeaf(entry), use);
            return true;
        }
        // Everyone who adds this key locks the first leaf that could hold it, and from there on always holds a leaf
        // that the next in line has to pass. So nobody can slip in between the check and the insertion.
        keyStart.set(key, false);
        while (true) {
            Buffer leaf = lockLeaf(keyStart);
            if (transaction.manager().keyClaims().existBeside(transaction)
                    && KeyClaims.isTaken(transaction, tree.claimOf(key))) {
                close();
                KeyClaims.awaitRelease(transaction, tree.claimOf(key));
                continue;
            }
            Presence rival = findRival(transaction, new Node(leaf.page()), tid);
            if (rival == Presence.PRESENT) {
                return false;
            }
            if (rival != Presence.IN_DOUBT) {
                place(transaction, leaf, use);
                return true;
            }
            close();
            transaction.waitFor(rows.blocker());
        }
    }

    /// Logs the insertions and lets go of the leaf.
    @Override
    public void close() {
        Buffer leaf = held;
        if (leaf != null) {
            held = null;
            lastPlace = 0;
            try {
                edit.close();
            } finally {
                BTree.releaseExclusive(leaf);
            }
        }
    }

    private Buffer lockLeaf(Position target) {
        if (held != null) {
            if (new Node(held.page()).surelyHolds(target)) {
                return held;
            }
            close();
        }
        if (!tree.hasRoot()) {
            tree.file().extendTo(Node.ROOT_BLOCK + 1);
        }
        held = leaves.lock(target, true);
        if (held.page().isNew()) {
            new Node(edit.on(held).rewrite()).initialize(0, true);
            edit.close();
        }
        return held;
    }

    /// Looks for another row with the key, from a locked leaf to the right.
    private Presence findRival(Transaction transaction, Node first, long tid) {
        Buffer visited = null;
        try {
            Node node = first;
            while (true) {
                Presence rival = findRivalOnLeaf(transaction, node, tid);
                if (rival != Presence.ABSENT || node.isRightmost() || !node.startsWith(Node.HIGH_KEY, keyStart)) {
                    return rival;
                }
                Buffer next = tree.file().pin(node.right());
                next.lockShared();
                if (visited != null) {
                    BTree.releaseShared(visited);
                }
                visited = next;
                node = new Node(next.page());
            }
        } finally {
            if (visited != null) {
                BTree.releaseShared(visited);
            }
        }
    }

    private Presence findRivalOnLeaf(Transaction transaction, Node node, long tid) {
        for (int item = node.findEntryAfter(lastPlace, keyStart);
                item <= node.lastItem() && node.startsWith(item, keyStart);
                item++) {
            if (!node.isKilled(item) && node.tid(item) != tid) {
                Presence presence = probe(transaction, node, item);
                if (presence == Presence.PRESENT || presence == Presence.IN_DOUBT) {
                    return presence;
                }
            }
        }
        return Presence.ABSENT;
    }

    private Presence probe(Transaction transaction, Node node, int item) {
        edit.close();
        Presence presence = rows.probe(node.tid(item), transaction);
        if (presence == Presence.DEAD) {
            node.kill(item);
        }
        return presence;
    }

    private void place(Transaction transaction, Buffer start, KeyUse use) {
        Buffer leaf = moveRight(start);
        Node node = new Node(leaf.page());
        int item = node.findEntryAfter(lastPlace, entry);
        if (item <= node.lastItem() && node.compare(item, entry) == 0) {
            return;
        }
        if (!leaf.page().fits(bytes.length())) {
            leaf = makeRoom(transaction, leaf, use);
            item = new Node(leaf.page()).findEntry(entry);
        }
        edit.on(leaf).insertItem(item, bytes.array(), 0, bytes.length());
        lastPlace = item;
    }

    private Buffer moveRight(Buffer start) {
        Buffer leaf = start;
        while (!new Node(leaf.page()).reaches(entry)) {
            edit.close();
            Buffer next = tree.file().pin(new Node(leaf.page()).right());
            next.lockExclusive();
            BTree.releaseExclusive(leaf);
            leaf = next;
            held = next;
        }
        return leaf;
    }

    private Buffer makeRoom(Transaction transaction, Buffer full, KeyUse use) {
        Node node = new Node(full.page());
        boolean searches = use != KeyUse.SHARED && splitsWithoutSearch == 0;
        int probed = searches ? killOldVersions(transaction, node) : 0;
        int removed = BTreeVacuum.removeFromLeaf(full, _ -> false, edit);
        edit.close();
        if (probed > 0 || removed > 0) {
            splitsWithoutSearch = removed > 0 ? 0 : patience;
            patience = removed > 0 ? 0 : Math.min(2 * patience + 1, MOST_SPLITS_WITHOUT_SEARCH);
        } else if (splitsWithoutSearch > 0) {
            splitsWithoutSearch--;
        }
        Buffer leaf = full;
        if (full.page().freeBytes() < WORTHWHILE_FREE_BYTES + Node.space(bytes.length())) {
            Splitter splitter = new Splitter(tree, edit);
            held = null;
            do {
                leaf = splitter.split(leaf, entry);
            } while (!leaf.page().fits(bytes.length()));
            held = leaf;
        }
        return leaf;
    }

    /// Updates that leave a key alone pile up entries with that key, so those are worth a visit to the table.
    /// Returns how many it has visited.
    private int killOldVersions(Transaction transaction, Node node) {
        int probed = 0;
        boolean repeatsPrevious = false;
        for (int item = node.firstItem(); item <= node.lastItem(); item++) {
            boolean repeatsNext = item < node.lastItem() && node.haveSameKey(item, item + 1);
            if ((repeatsPrevious || repeatsNext) && !node.isKilled(item)) {
                probe(transaction, node, item);
                probed++;
            }
            repeatsPrevious = repeatsNext;
        }
        return probed;
    }
}
