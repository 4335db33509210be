package rubus.storage.relation;

import static rubus.storage.error.SqlState.SERIALIZATION_FAILURE;
import static rubus.storage.error.SqlState.UNIQUE_VIOLATION;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import rubus.storage.btree.BTreeCursor;
import rubus.storage.btree.KeyRange;
import rubus.storage.error.SqlException;
import rubus.storage.table.RowReader;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.SideRow;
import rubus.storage.table.SideTable;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.Table;
import rubus.storage.table.TableScanner;
import rubus.storage.table.UpdateColumns;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Selection;

/// A [SideTable] on one shard of a heap relation.
final class HeapSideTable implements SideTable {
    private final Shard shard;
    private final List<IndexSpec> indexes;
    private final int width;

    /// Every column, then the address and the writer.
    private final List<ScanColumn> columns;

    /// Every column outside the key.
    private final UpdateColumns changeable;

    private final BitSet overwritable = new BitSet();

    /// Tools that no thread is using. They are costly to make, and a small write needs little else.
    private final Queue<Tools> idle = new ConcurrentLinkedQueue<>();

    private final class Tools {
        final ShardWriter writer = new ShardWriter(
                shard,
                indexes,
                (index, _, _) -> new SqlException(
                        UNIQUE_VIOLATION, "duplicate key value violates unique constraint \"" + index.name() + "\""));
        final TableScanner scanner = table().scanner(columns);
        final RowReader reader = table().reader(columns);
        final Batch batch = table().newBatch(columns);
        final Selection one = Selection.firstRows(1);
        final long[] tid = new long[1];
    }

    HeapSideTable(Shard shard, List<IndexSpec> indexes) {
        this.shard = shard;
        this.indexes = indexes;
        columns = new ArrayList<>(WholeRows.columnsOf(shard.table()));
        width = columns.size();
        columns.addAll(List.of(ScanColumn.Header.CTID, ScanColumn.Header.XMIN));
        BitSet keys = new BitSet();
        indexes.forEach(index -> index.keys().forEach(key -> keys.set(key.column())));
        BitSet others = new BitSet();
        others.set(0, width);
        others.andNot(keys);
        changeable = new UpdateColumns(others, keys, keys);
        List<StoredColumn> stored = shard.table().spec().columns();
        others.stream()
                .filter(column -> stored.get(column).type().representation() == Representation.LONG)
                .forEach(overwritable::set);
    }

    @Override
    public Table table() {
        return shard.table();
    }

    @Override
    public List<SideRow> all(Snapshot snapshot) {
        Tools tools = borrow();
        List<SideRow> rows = new ArrayList<>();
        try (TableScanner scanner = tools.scanner) {
            scanner.start(table().beginScan(snapshot));
            for (Batch batch = scanner.next(); batch != null; batch = scanner.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    rows.add(decode(batch, row, snapshot));
                }
            }
        }
        idle.add(tools);
        return rows;
    }

    @Override
    public List<SideRow> find(Snapshot snapshot, long... prefix) {
        return search(snapshot, prefix, false);
    }

    @Override
    public @Nullable SideRow last(Snapshot snapshot, long... prefix) {
        List<SideRow> rows = search(snapshot, prefix, true);
        return rows.isEmpty() ? null : rows.getFirst();
    }

    @Override
    public void insert(Transaction transaction, SideRow row) {
        insert(transaction, row, false);
    }

    @Override
    public void insertFrozen(Transaction transaction, SideRow row) {
        insert(transaction, row, true);
    }

    private void insert(Transaction transaction, SideRow row, boolean frozen) {
        Tools tools = borrow();
        ShardWriter.Refusal refusal =
                tools.writer.insert(transaction, encode(row, tools.batch), tools.one, tools.tid, frozen, 1);
        if (refusal != null) {
            throw refusal.error();
        }
        row.at(tools.tid[0], transaction.xid());
        transaction.advanceCommandId();
        idle.add(tools);
    }

    @Override
    public void update(Transaction transaction, SideRow row) {
        Tools tools = borrow();
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            conclude(
                    transaction,
                    tools.writer.update(transaction, row.tid(), snapshot, encode(row, tools.batch), 0, changeable));
        }
        row.at(tools.writer.table().tid(), transaction.xid());
        idle.add(tools);
    }

    @Override
    public void delete(Transaction transaction, SideRow row) {
        Tools tools = borrow();
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            conclude(transaction, tools.writer.table().delete(transaction, row.tid(), snapshot));
        }
        idle.add(tools);
    }

    @Override
    public void overwrite(Transaction transaction, SideRow row) {
        Tools tools = borrow();
        if (!tools.writer.table().overwrite(transaction, row.tid(), encode(row, tools.batch), 0, overwritable)) {
            throw concurrentChange();
        }
        idle.add(tools);
    }

    private List<SideRow> search(Snapshot snapshot, long[] prefix, boolean onlyLast) {
        IndexSpec index = indexes.getFirst();
        KeyRange range = new KeyRange(index.keys());
        LongVector parts = new LongVector();
        parts.reset(prefix.length);
        for (int i = 0; i < prefix.length; i++) {
            parts.set(i, prefix[i]);
            range.equalTo(parts, i);
        }
        Tools tools = borrow();
        List<SideRow> rows = new ArrayList<>();
        BTreeCursor cursor = shard.tree(index).cursor();
        cursor.start(range, onlyLast);
        while ((!onlyLast || rows.isEmpty()) && cursor.next()) {
            tools.batch.clear();
            RowReader.Presence presence = tools.reader.appendVisible(cursor.tid(), snapshot, tools.batch);
            if (presence == RowReader.Presence.PRESENT) {
                rows.add(decode(tools.batch, 0, snapshot));
            } else if (presence == RowReader.Presence.DEAD) {
                cursor.kill();
            }
        }
        idle.add(tools);
        return rows;
    }

    private Tools borrow() {
        Tools tools = idle.poll();
        return tools != null ? tools : new Tools();
    }

    private void conclude(Transaction transaction, WriteOutcome outcome) {
        if (outcome != WriteOutcome.DONE) {
            throw concurrentChange();
        }
        transaction.advanceCommandId();
    }

    private SqlException concurrentChange() {
        return new SqlException(
                SERIALIZATION_FAILURE, "a row of " + table().spec().name() + " was concurrently changed");
    }

    private SideRow decode(Batch batch, int at, Snapshot snapshot) {
        return SideRow.of(batch, at, width).at(batch.longs(width).get(at), snapshot.widen((int)
                batch.longs(width + 1).get(at)));
    }

    private Batch encode(SideRow row, Batch batch) {
        batch.clear();
        batch.addRow();
        for (int column = 0; column < width; column++) {
            if (row.isNull(column)) {
                batch.column(column).setNull(0);
            } else if (batch.column(column) instanceof LongVector longs) {
                longs.set(0, row.getLong(column));
            } else {
                batch.bytes(column).refer(0, row.getBytes(column));
            }
        }
        return batch;
    }
}
