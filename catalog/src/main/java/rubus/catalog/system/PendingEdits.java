package rubus.catalog.system;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionListener;

/// What a session's transaction has changed in the catalog, and so must not look for in the shared cache.
///
/// Only the session's thread changes it, and not while the session has workers running.
final class PendingEdits {
    private final CatalogCache shared;

    /// For each changed OID, how many edits that still stand have touched it.
    private final Map<Integer, Integer> editCounts = new HashMap<>();

    /// Holds the changed definitions. It is replaced after each edit, and whenever another transaction has
    /// committed one.
    private @Nullable CatalogCache own;

    private long sharedVersion;
    private long endedAt;

    PendingEdits(CatalogCache shared) {
        this.shared = shared;
    }

    boolean isEmpty() {
        return editCounts.isEmpty();
    }

    /// The version that the end of the session's last edit gave the shared cache.
    long endedAt() {
        return endedAt;
    }

    boolean touches(int oid) {
        return !editCounts.isEmpty() && editCounts.containsKey(oid);
    }

    /// The cache in which this session keeps an object.
    CatalogCache cacheFor(int oid) {
        return touches(oid) ? ownCache() : shared;
    }

    synchronized CatalogCache ownCache() {
        long version = shared.version();
        if (own == null || sharedVersion != version) {
            own = shared.sibling();
            sharedVersion = version;
        }
        return own;
    }

    /// Notes an edit of the objects with these OIDs. They are evicted however it ends, since figures that are
    /// changed in place survive an abort.
    void add(Transaction transaction, Set<Integer> oids) {
        add(transaction, oids, false);
    }

    /// @param isPrivate whether the objects are the session's temporary ones
    void add(Transaction transaction, Set<Integer> oids, boolean isPrivate) {
        oids.forEach(oid -> editCounts.merge(oid, 1, Integer::sum));
        discardOwnCache();
        transaction.addListener(new TransactionListener() {
            @Override
            public void committed() {
                end(oids, isPrivate);
            }

            @Override
            public void aborted() {
                end(oids, isPrivate);
            }
        });
    }

    private void end(Set<Integer> oids, boolean isPrivate) {
        oids.forEach(oid -> editCounts.computeIfPresent(oid, (_, count) -> count == 1 ? null : count - 1));
        discardOwnCache();
        endedAt = shared.evict(oids, isPrivate);
    }

    private synchronized void discardOwnCache() {
        own = null;
    }
}
