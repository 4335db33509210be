package rubus.pax.store;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionListener;
import rubus.storage.transaction.Xid;

/// The latest versions of the manifest's rows that have been looked up, for as long as none is replaced or removed.
/// Any thread may use it.
final class SettledEntries {
    /// @param writer the last transaction that replaced or removed a row
    private record Epoch(long writer, Map<Integer, FileEntry> entries) {
        Epoch(long writer) {
            this(writer, new ConcurrentHashMap<>());
        }
    }

    /// Null while the holder of the writer lock has changes that are not committed.
    private volatile @Nullable Epoch epoch = new Epoch(Xid.INVALID);

    /// The version of a file's entry that a snapshot sees.
    ///
    /// @param stored reads that from the manifest
    @Nullable
    FileEntry find(Snapshot snapshot, int number, Supplier<@Nullable FileEntry> stored) {
        Epoch current = epoch;
        if (current == null || snapshot.isRunning(current.writer) || snapshot.serializable() != null) {
            return stored.get();
        }
        FileEntry known = current.entries.get(number);
        if (known != null && !snapshot.isRunning(known.xmin())) {
            return known;
        }
        FileEntry found = stored.get();
        if (found != null && !snapshot.transaction().owns(found.xmin())) {
            current.entries.put(number, found);
        }
        return found;
    }

    /// Must come before a row is replaced or removed, under the writer lock.
    void unsettle(Transaction transaction) {
        Epoch before = epoch;
        if (before == null) {
            return;
        }
        epoch = null;
        long writer = transaction.topXid();
        transaction.addListener(new TransactionListener() {
            @Override
            public void committed() {
                epoch = new Epoch(writer);
            }

            @Override
            public void aborted() {
                epoch = before;
            }
        });
    }
}
