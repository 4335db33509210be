package rubus.storage.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.storage.btree.BTree;
import rubus.storage.compression.ValueCompression;
import rubus.storage.engine.StorageEngine;
import rubus.storage.file.RelationFile;
import rubus.storage.heap.HeapAccessMethod;
import rubus.storage.lock.LockTag;
import rubus.storage.relation.Maintenance;
import rubus.storage.toast.ToastTable;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.StoredType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;

/// A table of `(id int4, note text, amount numeric)` with a TOAST table, and short ways to use it.
public final class TestTable {
    public static final int ID = 0;
    public static final int NOTE = 1;
    public static final int AMOUNT = 2;

    public static final List<StoredColumn> COLUMNS = Stream.of(StoredType.INT4, StoredType.TEXT, StoredType.NUMERIC)
            .map(StoredColumn::of)
            .toList();

    /// What [#rowsOf] reads.
    public static final List<ScanColumn> WHOLE_ROW = List.of(
            new ScanColumn.Value(ID), new ScanColumn.Value(NOTE), new ScanColumn.Value(AMOUNT), ScanColumn.Header.CTID);

    public record Row(
            int id, @Nullable String note, @Nullable Decimal amount) {
        @Override
        public String toString() {
            return id + ":" + (note == null ? null : note.length()) + ":" + amount;
        }
    }

    private final Table table;
    private final Table chunks;
    private final BTree chunkIndex;
    private final TestSides sides;

    /// @param node this number and the next two name the files
    public TestTable(
            StorageEngine engine,
            TableAccessMethod method,
            int node,
            List<StoredColumn> columns,
            Map<String, String> options) {
        this(engine, method, List.of(), node, columns, options);
    }

    /// @param systemTables the shapes of those that the method asks for, each with its name as the prefix
    public TestTable(
            StorageEngine engine,
            TableAccessMethod method,
            List<SideTableSpec> systemTables,
            int node,
            List<StoredColumn> columns,
            Map<String, String> options) {
        sides = new TestSides(engine, method, systemTables, file(node));
        List<StoredColumn> chunkColumns = List.of(
                StoredColumn.of(StoredType.OID),
                StoredColumn.of(StoredType.INT4),
                new StoredColumn(
                        StoredType.TEXT,
                        false,
                        StorageStrategy.PLAIN,
                        ValueCompression.PGLZ,
                        StoredColumn.UNBOUNDED,
                        null));
        chunks = new HeapAccessMethod().open(engine, spec(node + 1, chunkColumns, Map.of(), null, Map.of()));
        chunkIndex = new BTree(engine.buffers(), file(node + 2), "chunks", BTree.DEFAULT_FILLFACTOR);
        table = method.open(engine, spec(node, columns, options, new ToastTable(chunks, chunkIndex), sides.handles()));
    }

    public Table table() {
        return table;
    }

    public Table chunks() {
        return chunks;
    }

    public void create(Transaction transaction) {
        sides.relations().forEach(side -> side.create(transaction));
        table.create(transaction);
        chunks.create(transaction);
        chunkIndex.create(transaction);
    }

    public void drop(Transaction transaction) {
        table.drop(transaction);
        sides.relations().forEach(side -> side.drop(transaction));
        chunks.drop(transaction);
        chunkIndex.drop(transaction);
    }

    /// Inserts as one command.
    public long[] insert(Transaction transaction, List<Row> rows) {
        long[] tids = new long[rows.size()];
        table.writer().insert(transaction, batchOf(rows), Selection.firstRows(rows.size()), tids);
        transaction.advanceCommand();
        return tids;
    }

    /// The rows that a new statement sees, by address.
    public Map<Long, Row> read(Transaction transaction) {
        try (Snapshot snapshot = transaction.statementSnapshot()) {
            return rowsOf(table.scan(snapshot, WHOLE_ROW));
        }
    }

    /// Vacuums the table and then its TOAST table and side tables.
    public VacuumReport vacuum(Transaction transaction, VacuumOptions options, @Nullable IndexCleaner indexes) {
        VacuumReport report = table.vacuum(transaction, options, indexes);
        chunks.vacuum(
                transaction, options, isDead -> chunkIndex.removeEntries(transaction, isDead, options.throttle()));
        sides.relations().forEach(side -> Maintenance.vacuum(transaction, side, side.shard(0), options));
        return report;
    }

    public List<LockTag> locks() {
        return List.of(new LockTag.Relation(
                table.spec().file().database(), table.spec().oid()));
    }

    /// An update of these columns, in a table whose key is `id`.
    public static UpdateColumns assigning(int... columns) {
        BitSet assigned = new BitSet();
        Arrays.stream(columns).forEach(assigned::set);
        BitSet key = new BitSet();
        key.set(ID);
        return new UpdateColumns(assigned, key, key);
    }

    public static Batch batchOf(List<Row> rows) {
        Batch batch = new Batch(new LongVector(), new BytesVector(), new DecimalVector());
        for (Row row : rows) {
            int at = batch.addRow();
            batch.longs(ID).set(at, row.id);
            if (row.note == null) {
                batch.column(NOTE).setNull(at);
            } else {
                batch.bytes(NOTE).setString(at, row.note);
            }
            if (row.amount == null) {
                batch.column(AMOUNT).setNull(at);
            } else {
                batch.decimals(AMOUNT).set(at, row.amount);
            }
        }
        return batch;
    }

    public static Row rowOf(Batch batch, int row) {
        return new Row(
                (int) batch.longs(ID).get(row),
                batch.column(NOTE).isNull(row) ? null : batch.bytes(NOTE).getString(row),
                batch.column(AMOUNT).isNull(row) ? null : batch.decimals(AMOUNT).get(row));
    }

    /// Drains batches of [#WHOLE_ROW] into rows by address, in the order read.
    public static Map<Long, Row> rowsOf(BatchSource source) {
        Map<Long, Row> rows = new LinkedHashMap<>();
        for (Batch batch = source.next(); batch != null; batch = source.next()) {
            assertThat(batch.size()).isBetween(1, Batch.MAX_ROWS);
            for (int row = 0; row < batch.size(); row++) {
                if (rows.put(batch.longs(AMOUNT + 1).get(row), rowOf(batch, row)) != null) {
                    throw new AssertionError("an address came twice");
                }
            }
        }
        return rows;
    }

    /// Text that no method compresses.
    public static String noise(Random random, int length) {
        return random.ints(length, '!', '~')
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    private static TableSpec spec(
            int node,
            List<StoredColumn> columns,
            Map<String, String> options,
            @Nullable ToastStore toast,
            Map<String, SideTable> sides) {
        return new TableSpec(node, "test", file(node), columns, options, toast, new TableActivity(), sides);
    }

    private static RelationFile file(int node) {
        return new RelationFile(0, 5, node);
    }
}
