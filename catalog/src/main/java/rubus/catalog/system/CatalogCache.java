package rubus.catalog.system;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;

/// Definitions that have been read from the catalog tables. A hit takes no lock; adding and evicting take this
/// object's.
final class CatalogCache {
    private final AtomicLong stamps;
    private final Map<Integer, Relation> relations = new ConcurrentHashMap<>();
    private final Map<RelationName, Relation> names = new ConcurrentHashMap<>();
    private final Map<Integer, TableDescriptor> tables = new ConcurrentHashMap<>();
    /// For those who list many tables and open none.
    private final Map<Integer, TableDefinition> definitions = new ConcurrentHashMap<>();

    private volatile @Nullable Namespaces namespaces;
    private volatile long version;
    private volatile long publicVersion;
    private volatile boolean temporariesAreExposed;

    /// @param stamps gives out versions, so that no two caches of a server ever have the same
    CatalogCache(AtomicLong stamps) {
        this.stamps = stamps;
        this.version = stamps.incrementAndGet();
        this.publicVersion = version;
    }

    /// An empty cache for the same server.
    CatalogCache sibling() {
        return new CatalogCache(stamps);
    }

    long version() {
        return version;
    }

    /// The last [#version] that concerns every session. A change of temporary relations concerns only their own.
    long publicVersion() {
        return publicVersion;
    }

    /// The latest version of any cache of the server.
    long lastStamp() {
        return stamps.get();
    }

    /// Notes that a session is about to look into another's temporary schema, and may remember what it finds.
    void exposeTemporaries() {
        temporariesAreExposed = true;
    }

    @Nullable
    Relation relation(int oid) {
        return relations.get(oid);
    }

    @Nullable
    Relation relation(RelationName name) {
        return names.get(name);
    }

    @Nullable
    TableDescriptor table(int oid) {
        return tables.get(oid);
    }

    @Nullable
    TableDefinition definition(int oid) {
        TableDescriptor table = tables.get(oid);
        return table != null ? table.definition() : definitions.get(oid);
    }

    @Nullable
    Namespaces namespaces() {
        return namespaces;
    }

    /// Each `keep` takes the [#version] from before the snapshot of the reading, and does nothing if that has
    /// passed.
    synchronized void keep(Relation relation, long readAt) {
        if (readAt == version) {
            forget(relation.oid());
            relations.put(relation.oid(), relation);
            names.put(RelationName.of(relation), relation);
        }
    }

    synchronized void keep(TableDescriptor table, long readAt) {
        if (readAt == version) {
            tables.put(table.oid(), table);
        }
    }

    synchronized void keep(TableDefinition table, long readAt) {
        if (readAt == version) {
            definitions.put(table.oid(), table);
        }
    }

    synchronized void keep(Namespaces all, long readAt) {
        if (readAt == version) {
            namespaces = all;
        }
    }

    /// Drops the relations with these OIDs. That of `pg_namespace` stands for the list of schemas.
    ///
    /// The version changes last, so that nobody who reads the new one can then find an old entry.
    ///
    /// @param isPrivate whether they are temporary relations of the session that calls
    /// @return the new version
    synchronized long evict(Collection<Integer> oids, boolean isPrivate) {
        for (int oid : oids) {
            forget(oid);
            tables.remove(oid);
            definitions.remove(oid);
            if (oid == CatalogTables.NAMESPACE.oid()) {
                namespaces = null;
            }
        }
        version = stamps.incrementAndGet();
        if (!isPrivate || temporariesAreExposed) {
            temporariesAreExposed = false;
            publicVersion = version;
        }
        return version;
    }

    private void forget(int oid) {
        Relation relation = relations.remove(oid);
        if (relation != null) {
            names.remove(RelationName.of(relation), relation);
        }
    }
}
