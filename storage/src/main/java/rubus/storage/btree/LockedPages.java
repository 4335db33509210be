package rubus.storage.btree;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PagedFile;

/// The exclusively locked pages of one change to the tree's shape. Closing lets go of them all.
final class LockedPages implements AutoCloseable {
    private final PagedFile file;
    private final List<Buffer> held = new ArrayList<>();

    LockedPages(PagedFile file) {
        this.file = file;
    }

    /// Takes over a page that is pinned and locked already.
    Buffer adopt(Buffer buffer) {
        held.add(buffer);
        return buffer;
    }

    Buffer lock(int block) {
        Buffer buffer = file.pin(block);
        buffer.lockExclusive();
        return adopt(buffer);
    }

    /// Returns null if the lock is taken.
    @Nullable
    Buffer tryLock(int block) {
        Buffer buffer = file.pin(block);
        return adoptIf(buffer.tryLockExclusive(), buffer);
    }

    /// Returns null if anyone else has the page pinned.
    @Nullable
    Buffer tryLockUnshared(int block) {
        Buffer buffer = file.pin(block);
        return adoptIf(buffer.tryLockForCleanup(), buffer);
    }

    /// Hands a page over to the caller, still pinned and locked.
    Buffer keep(Buffer buffer) {
        held.remove(buffer);
        return buffer;
    }

    @Override
    public void close() {
        held.forEach(BTree::releaseExclusive);
    }

    private @Nullable Buffer adoptIf(boolean locked, Buffer buffer) {
        if (locked) {
            return adopt(buffer);
        }
        buffer.unpin();
        return null;
    }
}
