package rubus.catalog.system;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.SERIALIZATION_FAILURE;
import static rubus.storage.error.SqlState.UNIQUE_VIOLATION;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Rows;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.storage.btree.KeyRange;
import rubus.storage.error.SqlException;
import rubus.storage.file.RelationFile;
import rubus.storage.relation.IndexScan;
import rubus.storage.relation.IndexSpec;
import rubus.storage.relation.RelationWriter;
import rubus.storage.relation.Shard;
import rubus.storage.relation.StoredRelation;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.UpdateColumns;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Reads and writes the rows of one database's stored catalogs. Any thread may use it.
///
/// A row to be changed is named by a row with the same key. Each change is a command of its own, so the next snapshot
/// sees it.
final class CatalogStore {
    /// A row as it is stored.
    record Version(SystemRow row, long tid, int xmin) {}

    private final BuiltIns builtIns;
    private final RelationStorage storage;
    private final Map<Integer, StoredRelation> opened = new ConcurrentHashMap<>();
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
        return rowsOf(read(catalog, shard(catalog).table().scan(snapshot, scanColumns(catalog))));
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
        return read(catalog, scan(catalog, snapshot, firstColumn, false, prefix));
    }

    /// Shows the rows whose key begins with a value to a visitor, from the last one back, for as long as it says true.
    void visitBackwards(SystemRelation catalog, Snapshot snapshot, Object first, Predicate<SystemRow> visitor) {
        try (BatchSource scan =
                scan(catalog, snapshot, catalog.indexes().getFirst().columns().getFirst(), true, first)) {
            for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
                for (int at = 0; at < batch.size(); at++) {
                    if (!visitor.test(rowAt(catalog, types(catalog), batch, at))) {
                        return;
                    }
                }
            }
        }
    }

    private IndexScan scan(
            SystemRelation catalog, Snapshot snapshot, String firstColumn, boolean backwards, Object... prefix) {
        SystemRelation.Key declared = catalog.indexes().stream()
                .filter(each -> each.columns().getFirst().equals(firstColumn))
                .findFirst()
                .orElseThrow();
        IndexSpec index = open(catalog.oid()).index(declared.oid());
        List<DataType> types = types(catalog);
        KeyRange range = new KeyRange(index.keys());
        for (int part = 0; part < prefix.length; part++) {
            range.equalTo(
                    AnyValue.of(types.get(index.keys().get(part).column()), prefix[part])
                            .vector(),
                    0);
        }
        IndexScan scan = new IndexScan(shard(catalog), index, scanColumns(catalog));
        scan.start(snapshot, range, backwards);
        return scan;
    }

    /// Adds rows, of any catalogs.
    void insert(Transaction transaction, List<SystemRow> rows) {
        Map<Integer, List<SystemRow>> byCatalog = new LinkedHashMap<>();
        rows.forEach(row -> byCatalog
                .computeIfAbsent(row.relation().oid(), _ -> new ArrayList<>())
                .add(row));
        for (List<SystemRow> group : byCatalog.values()) {
            SystemRelation catalog = group.getFirst().relation();
            RelationWriter writer = writer(catalog);
            Rows batches = new Rows(
                    types(catalog), group.stream().map(SystemRow::values).iterator());
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                writer.insert(transaction, batch);
            }
        }
        transaction.advanceCommand();
    }

    /// Gives the named columns of the stored row the values that they have in `row`.
    void update(Transaction transaction, SystemRow row, Collection<String> columns) {
        RelationWriter writer = writer(row.relation());
        UpdateColumns assigned = writer.updateColumns(positions(row.relation(), columns));
        change(
                transaction,
                row,
                (snapshot, tid) -> writer.update(transaction, tid, snapshot, batchOf(row), 0, assigned));
    }

    void delete(Transaction transaction, SystemRow row) {
        RelationWriter writer = writer(row.relation());
        change(transaction, row, (snapshot, tid) -> writer.delete(transaction, tid, snapshot));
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
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            for (Version version : stored(row, snapshot)) {
                writer(row.relation())
                        .overwrite(transaction, version.tid(), batchOf(row), 0, positions(row.relation(), columns));
            }
        }
    }

    /// The values that tell a row from the others of its catalog.
    static List<Object> keyOf(SystemRow row) {
        return keyColumns(row).stream()
                .map(column -> requireNonNull(row.get(column)))
                .toList();
    }

    /// Tries again on the next version for as long as other transactions get there first.
    private void change(Transaction transaction, SystemRow row, BiFunction<Snapshot, Long, WriteOutcome> write) {
        WriteOutcome outcome = WriteOutcome.UPDATED;
        while (outcome == WriteOutcome.UPDATED) {
            try (Snapshot snapshot = transaction.latestSnapshot()) {
                List<Version> found = stored(row, snapshot);
                outcome = found.isEmpty()
                        ? WriteOutcome.DELETED
                        : write.apply(snapshot, found.getFirst().tid());
            }
        }
        if (outcome != WriteOutcome.DONE) {
            throw new SqlException(
                    SERIALIZATION_FAILURE, "a row of " + row.relation().name() + " was concurrently deleted");
        }
        transaction.advanceCommand();
    }

    private List<Version> stored(SystemRow row, Snapshot snapshot) {
        return versions(
                row.relation(), snapshot, keyColumns(row).getFirst(), keyOf(row).toArray());
    }

    private List<Version> read(SystemRelation catalog, BatchSource source) {
        List<DataType> types = types(catalog);
        int width = types.size();
        List<Version> versions = new ArrayList<>();
        try (source) {
            for (Batch batch = source.next(); batch != null; batch = source.next()) {
                for (int at = 0; at < batch.size(); at++) {
                    versions.add(new Version(
                            rowAt(catalog, types, batch, at), batch.longs(width).get(at), (int)
                                    batch.longs(width + 1).get(at)));
                }
            }
        }
        return versions;
    }

    private static SystemRow rowAt(SystemRelation catalog, List<DataType> types, Batch batch, int at) {
        SystemRow row = new SystemRow(catalog);
        for (int column = 0; column < types.size(); column++) {
            row.values()[column] = copyOf(types.get(column), batch.column(column), at);
        }
        return row;
    }

    private Batch batchOf(SystemRow row) {
        return requireNonNull(new Rows(
                        types(row.relation()),
                        Collections.singleton(row.values()).iterator())
                .next());
    }

    private RelationWriter writer(SystemRelation catalog) {
        return new RelationWriter(
                open(catalog.oid()),
                RelationFile.COORDINATOR,
                (index, _, _) -> new SqlException(
                        UNIQUE_VIOLATION, "duplicate key value violates unique constraint \"" + index.name() + "\""));
    }

    private Shard shard(SystemRelation catalog) {
        return open(catalog.oid()).shard(RelationFile.COORDINATOR);
    }

    private List<DataType> types(SystemRelation catalog) {
        return requireNonNull(builtIns.definition(catalog.oid())).columnTypes();
    }

    private static @Nullable Object copyOf(DataType type, Vector values, int row) {
        if (values.isNull(row)) {
            return null;
        }
        return switch (values) {
            case LongVector longs when type.equals(Types.FLOAT4) || type.equals(Types.FLOAT8) -> longs.getDouble(row);
            case LongVector longs -> longs.get(row);
            case BytesVector bytes -> Bytes.of(bytes.get(row).toArray());
            case DecimalVector decimals -> decimals.get(row);
        };
    }

    private static List<String> keyColumns(SystemRow row) {
        return row.relation().indexes().getFirst().columns();
    }

    /// Every column, and then what else a [Version] holds.
    private static List<ScanColumn> scanColumns(SystemRelation catalog) {
        return Stream.<ScanColumn>concat(
                        IntStream.range(0, catalog.columns().size()).mapToObj(ScanColumn.Value::new),
                        Stream.of(ScanColumn.Header.CTID, ScanColumn.Header.XMIN))
                .toList();
    }

    private static BitSet positions(SystemRelation catalog, Collection<String> columns) {
        BitSet positions = new BitSet();
        columns.forEach(column -> positions.set(catalog.indexOf(column)));
        return positions;
    }

    private static List<SystemRow> rowsOf(List<Version> versions) {
        return versions.stream().map(Version::row).toList();
    }
}
