package rubus.catalog.system;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.SERIALIZATION_FAILURE;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.system.StoredCatalog.Version;
import rubus.catalog.type.DataType;
import rubus.storage.error.SqlException;
import rubus.storage.relation.RelationWriter;
import rubus.storage.relation.StoredRelation;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;

/// Reads and writes the rows of one database's stored catalogs. Any thread may use it.
///
/// A row to be changed is named by a row with the same key. Each change is a command of its own, so the next snapshot
/// sees it.
final class CatalogStore {
    private interface RowChange {
        WriteOutcome apply(RelationWriter writer, Snapshot snapshot, long tid);
    }

    private final BuiltIns builtIns;
    private final RelationStorage storage;
    private final Map<Integer, StoredRelation> opened = new ConcurrentHashMap<>();
    private final Map<Integer, StoredCatalog> catalogs = new ConcurrentHashMap<>();
    private final Cache<Integer, DataType> userTypes =
            Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

    CatalogStore(BuiltIns builtIns, RelationStorage storage) {
        this.builtIns = builtIns;
        this.storage = storage;
    }

    BuiltIns builtIns() {
        return builtIns;
    }

    /// The one instance of each of the users' types that anybody holds, by OID.
    Cache<Integer, DataType> userTypes() {
        return userTypes;
    }

    /// The files of a built-in table.
    StoredRelation open(int oid) {
        return opened.computeIfAbsent(oid, _ -> storage.open(requireNonNull(builtIns.definition(oid))));
    }

    List<SystemRow> all(SystemRelation catalog, Snapshot snapshot) {
        return rowsOf(stored(catalog).all(snapshot));
    }

    /// The one row with a key, in the index that begins with `firstColumn`.
    @Nullable
    SystemRow row(SystemRelation catalog, Snapshot snapshot, String firstColumn, Object... key) {
        List<SystemRow> rows = rows(catalog, snapshot, firstColumn, key);
        return rows.isEmpty() ? null : rows.getFirst();
    }

    /// The rows whose keys begin with `prefix`, in the order of the index that begins with `firstColumn`.
    List<SystemRow> rows(SystemRelation catalog, Snapshot snapshot, String firstColumn, Object... prefix) {
        return rowsOf(versions(catalog, snapshot, firstColumn, prefix));
    }

    List<Version> versions(SystemRelation catalog, Snapshot snapshot, String firstColumn, Object... prefix) {
        List<Version> versions = new ArrayList<>();
        stored(catalog).search(snapshot, firstColumn, prefix, false, versions::add);
        return versions;
    }

    /// Shows the rows whose key begins with a value to a visitor, for as long as it says true.
    void visit(
            SystemRelation catalog, Snapshot snapshot, Object first, boolean backwards, Predicate<SystemRow> visitor) {
        stored(catalog)
                .search(
                        snapshot,
                        keyColumns(catalog).getFirst(),
                        new Object[] {first},
                        backwards,
                        version -> visitor.test(version.row()));
    }

    /// Adds rows, of any catalogs.
    void insert(Transaction transaction, List<SystemRow> rows) {
        Map<Integer, List<SystemRow>> byCatalog = new LinkedHashMap<>();
        rows.forEach(row -> byCatalog
                .computeIfAbsent(row.relation().oid(), _ -> new ArrayList<>())
                .add(row));
        byCatalog.values().forEach(group -> stored(group.getFirst().relation()).insert(transaction, group));
        transaction.advanceCommand();
    }

    /// Gives the named columns of the stored row the values that they have in `row`.
    void update(Transaction transaction, SystemRow row, Collection<String> columns) {
        Batch values = stored(row.relation()).batchOf(row);
        BitSet assigned = positions(row.relation(), columns);
        change(
                transaction,
                row,
                (writer, snapshot, tid) ->
                        writer.update(transaction, tid, snapshot, values, 0, writer.updateColumns(assigned)));
    }

    void delete(Transaction transaction, SystemRow row) {
        change(transaction, row, (writer, snapshot, tid) -> writer.delete(transaction, tid, snapshot));
    }

    /// Deletes, updates and inserts what it takes to turn some rows into others.
    void replace(Transaction transaction, List<SystemRow> before, List<SystemRow> after) {
        Map<List<Object>, SystemRow> left = new LinkedHashMap<>();
        before.forEach(row -> left.put(List.of(row.relation().oid(), keyOf(row)), row));
        List<SystemRow> added = new ArrayList<>();
        for (SystemRow row : after) {
            SystemRow old = left.remove(List.of(row.relation().oid(), keyOf(row)));
            if (old == null) {
                added.add(row);
            } else if (!row.differences(old).isEmpty()) {
                update(transaction, row, row.differences(old));
            }
        }
        left.values().forEach(row -> delete(transaction, row));
        insert(transaction, added);
    }

    /// Like [#update], but where the row lies: at once, for all, and without a transaction id. It does nothing to a
    /// row that another transaction is changing, so it is only for values that may be out of date.
    void overwrite(Transaction transaction, SystemRow row, Collection<String> columns) {
        StoredCatalog catalog = stored(row.relation());
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            for (Version version : versionsOf(row, snapshot)) {
                var _ = catalog.write(
                        transaction,
                        writer -> writer.overwrite(
                                transaction,
                                version.tid(),
                                catalog.batchOf(row),
                                0,
                                positions(row.relation(), columns)));
            }
        }
    }

    /// The values that tell a row from the others of its catalog.
    static List<Object> keyOf(SystemRow row) {
        List<Object> key = new ArrayList<>();
        for (String column : keyColumns(row.relation())) {
            key.add(requireNonNull(row.get(column)));
        }
        return key;
    }

    /// Tries again on the next version for as long as other transactions get there first.
    private void change(Transaction transaction, SystemRow row, RowChange change) {
        WriteOutcome outcome = WriteOutcome.UPDATED;
        while (outcome == WriteOutcome.UPDATED) {
            try (Snapshot snapshot = transaction.latestSnapshot()) {
                List<Version> found = versionsOf(row, snapshot);
                outcome = found.isEmpty()
                        ? WriteOutcome.DELETED
                        : stored(row.relation())
                                .write(
                                        transaction,
                                        writer -> change.apply(
                                                writer,
                                                snapshot,
                                                found.getFirst().tid()));
            }
        }
        if (outcome != WriteOutcome.DONE) {
            throw new SqlException(
                    SERIALIZATION_FAILURE, "a row of " + row.relation().name() + " was concurrently deleted");
        }
        transaction.advanceCommand();
    }

    private StoredCatalog stored(SystemRelation catalog) {
        StoredCatalog known = catalogs.get(catalog.oid());
        return known != null
                ? known
                : catalogs.computeIfAbsent(
                        catalog.oid(),
                        oid -> new StoredCatalog(
                                catalog,
                                open(oid),
                                requireNonNull(builtIns.definition(oid)).columnTypes()));
    }

    private List<Version> versionsOf(SystemRow row, Snapshot snapshot) {
        return versions(
                row.relation(),
                snapshot,
                keyColumns(row.relation()).getFirst(),
                keyOf(row).toArray());
    }

    private static List<String> keyColumns(SystemRelation catalog) {
        return catalog.indexes().getFirst().columns();
    }

    private static BitSet positions(SystemRelation catalog, Collection<String> columns) {
        BitSet positions = new BitSet();
        columns.forEach(column -> positions.set(catalog.indexOf(column)));
        return positions;
    }

    private static List<SystemRow> rowsOf(List<Version> versions) {
        List<SystemRow> rows = new ArrayList<>(versions.size());
        versions.forEach(version -> rows.add(version.row()));
        return rows;
    }
}
