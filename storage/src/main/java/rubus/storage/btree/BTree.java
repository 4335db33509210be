package rubus.storage.btree;

import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.BufferPool;
import rubus.storage.buffer.PageEdit;
import rubus.storage.buffer.PagedFile;
import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;
import rubus.storage.lock.LockTag;
import rubus.storage.page.Page;
import rubus.storage.sort.Workspace;
import rubus.storage.table.RowReader;
import rubus.storage.table.VacuumThrottle;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// One segment's share of an index. It keeps no state outside its pages, so any number of handles and threads may use
/// the same file. Cursors and writers belong to one thread at a time, and are meant to be reused.
public final class BTree {
    public static final int DEFAULT_FILLFACTOR = 90;

    private final PagedFile file;
    private final String name;
    private final int fillfactor;

    /// A handle on a file that need not exist yet.
    ///
    /// @param fillfactor how full, in percent, a build or a run of rising keys leaves the leaves
    public BTree(BufferPool buffers, RelationFile file, String name, int fillfactor) {
        this.file = buffers.file(file, Fork.MAIN);
        this.name = name;
        this.fillfactor = fillfactor;
    }

    public PagedFile file() {
        return file;
    }

    /// The lock by which a writer [claims][KeyClaims] a key.
    public LockTag.IndexKey claimOf(Bytes key) {
        RelationFile relation = file().relation();
        return new LockTag.IndexKey(relation.database(), relation.node(), Bytes.of(key.toArray()));
    }

    /// Zero until the file has been made, which for a concurrent build that failed is never.
    public long size() {
        return file.pool().exists(file.relation()) ? (long) file.blockCount() * Page.SIZE : 0;
    }

    /// Makes the file of an empty tree, which goes again if the transaction aborts.
    public void create(Transaction transaction) {
        transaction.createFile(file.relation());
        try (LockedPages pages = new LockedPages(file);
                PageEdit edit = transaction.edit()) {
            new Metapage(edit.on(pages.adopt(file.extend())).rewrite()).initialize();
        }
    }

    /// Instead of [#create]: makes the file, to be filled from keys in any order.
    public BTreeBuilder build(Transaction transaction, Workspace workspace) {
        transaction.createFile(file.relation());
        return new BTreeBuilder(this, workspace);
    }

    /// Has the file removed if the transaction commits.
    public void drop(Transaction transaction) {
        transaction.dropFile(file.relation());
    }

    /// A cursor that gives addresses only.
    public BTreeCursor cursor() {
        return new BTreeCursor(this, null);
    }

    /// A cursor for index-only scans. It also gives keys, and tests each address while its entry is sure to be in the
    /// tree. Any later, a vacuum could have removed a dead row's entry and declared what is left visible to all.
    public BTreeCursor coveringCursor(LongPredicate isVisibleToAll) {
        return new BTreeCursor(this, isVisibleToAll);
    }

    /// A writer that asks `rows` what stands behind the entries that it meets.
    public BTreeWriter writer(RowReader rows) {
        return new BTreeWriter(this, rows);
    }

    /// Whether a search for a row's entry finds it.
    public boolean lists(Bytes key, long tid) {
        BytesBuilder entry = new BytesBuilder();
        Entries.write(name, key, tid, entry);
        Position position = new Position();
        position.set(entry.view(), false);
        Buffer leaf = hasRoot() ? descend(position, 0, false) : null;
        if (leaf == null) {
            return false;
        }
        try {
            Node node = new Node(leaf.page());
            int item = node.findEntry(position);
            return item <= node.lastItem() && node.compare(item, position) == 0 && !node.isKilled(item);
        } finally {
            releaseShared(leaf);
        }
    }

    /// Removes each entry whose address passes the test, and frees the pages that this empties.
    public BTreeVacuum.Report removeEntries(Transaction transaction, LongPredicate isDead, VacuumThrottle throttle) {
        return new BTreeVacuum(this, transaction, isDead).run(throttle);
    }

    String name() {
        return name;
    }

    /// The bytes of a leaf that the fillfactor allows.
    int leafFillBytes() {
        return Node.CAPACITY * fillfactor / 100;
    }

    boolean hasRoot() {
        return file.blockCount() > Node.ROOT_BLOCK;
    }

    /// Pins and locks the page of a level on which a position lies. The caller holds only pages of lower levels.
    Buffer descend(Position target, int level, boolean exclusive) {
        Buffer found;
        do {
            found = tryToDescend(target, level, exclusive);
        } while (found == null);
        return found;
    }

    static void releaseShared(Buffer buffer) {
        buffer.unlockShared();
        buffer.unpin();
    }

    static void releaseExclusive(Buffer buffer) {
        buffer.unlockExclusive();
        buffer.unpin();
    }

    /// Returns null if a page on the way changed.
    private @Nullable Buffer tryToDescend(Position target, int level, boolean exclusive) {
        Buffer parent = null;
        long parentStamp = 0;
        Buffer current = file.pin(Node.ROOT_BLOCK);
        try {
            while (isUnchanged(parent, parentStamp)) {
                long stamp = current.tryOptimisticRead();
                Node node = new Node(current.page());
                if (node.level() == level) {
                    if (!lockIfStillRight(current, level, exclusive, parent, parentStamp)) {
                        return null;
                    }
                    Buffer found = current;
                    current = null;
                    return found;
                }
                int child = readChild(current, stamp, target);
                if (child == Node.NO_BLOCK || !isUnchanged(parent, parentStamp)) {
                    return null;
                }
                Buffer next = file.pin(child);
                if (parent != null) {
                    parent.unpin();
                }
                parent = current;
                parentStamp = stamp;
                current = next;
            }
            return null;
        } finally {
            if (parent != null) {
                parent.unpin();
            }
            if (current != null) {
                current.unpin();
            }
        }
    }

    private static boolean isUnchanged(@Nullable Buffer parent, long stamp) {
        return parent == null || parent.validate(stamp);
    }

    private static boolean lockIfStillRight(
            Buffer buffer, int level, boolean exclusive, @Nullable Buffer parent, long parentStamp) {
        buffer.lock(exclusive);
        if (new Node(buffer.page()).level() == level && isUnchanged(parent, parentStamp)) {
            return true;
        }
        buffer.unlock(exclusive);
        return false;
    }

    /// Reads an inner page without a lock. If a writer got in the way, waits for it and returns no block.
    private static int readChild(Buffer buffer, long stamp, Position target) {
        try {
            Node node = new Node(buffer.page());
            int child = node.child(node.findDownlink(target));
            if (buffer.validate(stamp)) {
                return child;
            }
        } catch (IndexOutOfBoundsException wildOffset) {
            if (buffer.validate(stamp)) {
                throw wildOffset;
            }
        }
        buffer.lockShared();
        buffer.unlockShared();
        return Node.NO_BLOCK;
    }
}
