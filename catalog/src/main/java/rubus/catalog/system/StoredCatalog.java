package rubus.catalog.system;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.UNIQUE_VIOLATION;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Rows;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.type.DataType;
import rubus.catalog.type.JavaValues;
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
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// One stored catalog of a database, as [SystemRow]s. Any thread may use it.
///
/// Most uses touch a row or two, which costs less than making a scan or a writer. So the last of each is kept.
final class StoredCatalog {
    /// A row as it is stored.
    record Version(SystemRow row, long tid, int xmin) {}

    private record Search(IndexScan scan, KeyRange range, Batch key) {}

    private record Writing(Transaction transaction, RelationWriter writer) {}

    private final SystemRelation declaration;
    private final StoredRelation files;
    private final List<DataType> types;
    /// Every column, and then what else a [Version] holds.
    private final List<ScanColumn> columns;
    /// By the place of the index in the declaration.
    private final AtomicReferenceArray<@Nullable Search> spareSearches;
    private final AtomicReference<@Nullable Writing> spareWriting = new AtomicReference<>();

    StoredCatalog(SystemRelation declaration, StoredRelation files, List<DataType> types) {
        this.declaration = declaration;
        this.files = files;
        this.types = types;
        columns = Stream.<ScanColumn>concat(
                        IntStream.range(0, types.size()).mapToObj(ScanColumn.Value::new),
                        Stream.of(ScanColumn.Header.CTID, ScanColumn.Header.XMIN))
                .toList();
        spareSearches = new AtomicReferenceArray<>(declaration.indexes().size());
    }

    List<Version> all(Snapshot snapshot) {
        List<Version> versions = new ArrayList<>();
        visit(shard().table().scan(snapshot, columns), versions::add);
        return versions;
    }

    /// Shows a visitor the rows whose keys begin with `prefix`, for as long as it says true.
    ///
    /// @param firstColumn that of the index to use
    void search(Snapshot snapshot, String firstColumn, Object[] prefix, boolean backwards, Predicate<Version> visitor) {
        int place = 0;
        while (!declaration.indexes().get(place).columns().getFirst().equals(firstColumn)) {
            place++;
        }
        IndexSpec index = files.index(declaration.indexes().get(place).oid());
        Search search = spareSearches.getAndSet(place, null);
        if (search == null) {
            search = newSearch(index);
        }
        search.range.clear();
        search.key.clear();
        int row = search.key.addRow();
        for (int part = 0; part < prefix.length; part++) {
            JavaValues.write(prefix[part], types.get(index.keys().get(part).column()), search.key.column(part), row);
            search.range.equalTo(search.key.column(part), row);
        }
        search.scan.start(snapshot, search.range, backwards);
        visit(search.scan, visitor);
        spareSearches.set(place, search);
    }

    /// Lends a writer that no other transaction has used.
    <T> T write(Transaction transaction, Function<RelationWriter, T> work) {
        Writing writing = spareWriting.getAndSet(null);
        if (writing == null || writing.transaction != transaction) {
            writing = new Writing(
                    transaction,
                    new RelationWriter(
                            files,
                            RelationFile.COORDINATOR,
                            (index, _, _) -> new SqlException(
                                    UNIQUE_VIOLATION,
                                    "duplicate key value violates unique constraint \"" + index.name() + "\"")));
        }
        T result = work.apply(writing.writer);
        spareWriting.set(writing);
        return result;
    }

    void insert(Transaction transaction, List<SystemRow> rows) {
        var _ = write(transaction, writer -> {
            Rows batches = batchesOf(rows);
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                writer.insert(transaction, batch);
            }
            return rows;
        });
    }

    Batch batchOf(SystemRow row) {
        return requireNonNull(batchesOf(List.of(row)).next());
    }

    private Rows batchesOf(List<SystemRow> rows) {
        List<@Nullable Object[]> values = new ArrayList<>(rows.size());
        rows.forEach(row -> values.add(row.values()));
        return new Rows(types, values.iterator());
    }

    private Search newSearch(IndexSpec index) {
        Batch key = Batch.of(index.keys().stream()
                .map(part -> types.get(part.column()).representation())
                .toList());
        return new Search(new IndexScan(shard(), index, columns), new KeyRange(index.keys()), key);
    }

    private void visit(BatchSource source, Predicate<Version> visitor) {
        try (source) {
            for (Batch batch = source.next(); batch != null; batch = source.next()) {
                for (int at = 0; at < batch.size(); at++) {
                    if (!visitor.test(versionAt(batch, at))) {
                        return;
                    }
                }
            }
        }
    }

    private Version versionAt(Batch batch, int at) {
        @Nullable Object[] values = new Object[types.size()];
        for (int column = 0; column < values.length; column++) {
            values[column] = copyOf(types.get(column), batch.column(column), at);
        }
        return new Version(
                new SystemRow(declaration, values), batch.longs(values.length).get(at), (int)
                        batch.longs(values.length + 1).get(at));
    }

    private Shard shard() {
        return files.shard(RelationFile.COORDINATOR);
    }

    private static @Nullable Object copyOf(DataType type, Vector values, int row) {
        if (values.isNull(row)) {
            return null;
        }
        if (values instanceof LongVector longs) {
            return type == Types.FLOAT4 || type == Types.FLOAT8
                    ? (Object) longs.getDouble(row)
                    : (Object) longs.get(row);
        }
        return values instanceof BytesVector bytes
                ? Bytes.of(bytes.get(row).toArray())
                : ((DecimalVector) values).get(row);
    }
}
