package rubus.storage.relation;

import static rubus.storage.error.SqlState.UNIQUE_VIOLATION;
import static rubus.storage.file.RelationFile.COORDINATOR;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import rubus.storage.btree.BTree;
import rubus.storage.btree.KeyRange;
import rubus.storage.engine.TestEngine;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.heap.HeapAccessMethod;
import rubus.storage.relation.IndexSpec.State;
import rubus.storage.relation.IndexSpec.Uniqueness;
import rubus.storage.sort.MemoryBudget;
import rubus.storage.sort.Workspace;
import rubus.storage.table.FreezeLimits;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.TableActivity;
import rubus.storage.table.VacuumOptions;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Backend;
import rubus.storage.transaction.Isolation;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.Xid;
import rubus.storage.value.KeyColumn;
import rubus.storage.value.PlainType;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Representation;

/// A heap relation `(id bigint, name text)` on an engine of its own, with simple forms of the SQL statements.
final class TestRelation implements AutoCloseable {
    /// Either value may be null.
    record Row(Long id, String name) {
        Row(long id, String name) {
            this(Long.valueOf(id), name);
        }
    }

    static final KeyColumn ID = KeyColumn.ascending(0, PlainType.INTEGER);
    static final KeyColumn NAME = KeyColumn.ascending(1, PlainType.TEXT);
    static final List<ScanColumn> VALUES = List.of(new ScanColumn.Value(0), new ScanColumn.Value(1));
    static final DuplicateKeys DUPLICATES = (index, _, _) -> new SqlException(UNIQUE_VIOLATION, index.name());

    private static final int OID = 20_000;

    final TestEngine server;
    private final Distribution distribution;
    StoredRelation stored;

    TestRelation(int segments, Distribution distribution, IndexSpec... indexes) {
        this.distribution = distribution;
        server = new TestEngine(TestEngine.smallConfig().withSegments(segments), new Random(1));
        stored = open(OID, indexes);
        run(stored::create);
    }

    static IndexSpec index(int number, Uniqueness uniqueness, KeyColumn... keys) {
        return new IndexSpec(
                OID + number,
                "index" + number,
                OID + number,
                List.of(keys),
                uniqueness,
                State.VALID,
                BTree.DEFAULT_FILLFACTOR);
    }

    StoredRelation open(int node, IndexSpec... indexes) {
        List<StoredColumn> columns = List.of(StoredColumn.of(PlainType.INTEGER), StoredColumn.of(PlainType.TEXT));
        return new StoredRelation(
                server.engine(),
                new RelationSpec(
                        OID,
                        "t",
                        1,
                        node,
                        new HeapAccessMethod(),
                        columns,
                        Map.of(),
                        distribution,
                        List.of(indexes),
                        null,
                        _ -> new TableActivity()));
    }

    /// Gives the relation other indexes, without building them.
    void declare(IndexSpec... indexes) {
        stored = open(stored.spec().node(), indexes);
    }

    Workspace workspace() {
        return new Workspace(new MemoryBudget(1 << 20), server.engine().temporaryFiles(), new Cancellation());
    }

    void run(Consumer<Transaction> work) {
        ask(transaction -> {
            work.accept(transaction);
            return true;
        });
    }

    <T> T ask(Function<Transaction, T> work) {
        try (Backend backend = server.connect()) {
            Transaction transaction = backend.begin(Isolation.READ_COMMITTED);
            T result = work.apply(transaction);
            transaction.commit();
            return result;
        }
    }

    RelationWriter writer() {
        return new RelationWriter(stored, COORDINATOR, DUPLICATES);
    }

    void insert(Transaction transaction, List<Row> rows) {
        writer().insert(transaction, batch(rows));
        transaction.advanceCommand();
    }

    void insert(Row... rows) {
        run(transaction -> insert(transaction, List.of(rows)));
    }

    /// Changes up to `limit` rows, passing over those that others changed first. A change to null deletes the row.
    void change(Transaction transaction, Predicate<Row> where, int limit, UnaryOperator<Row> change) {
        RelationWriter writer = writer();
        BitSet both = BitSet.valueOf(new long[] {0b11});
        List<ScanColumn> columns = List.of(VALUES.get(0), VALUES.get(1), ScanColumn.Header.CTID);
        int changed = 0;
        try (Snapshot snapshot = transaction.statementSnapshot()) {
            for (Shard shard : stored.shardsToRead(COORDINATOR)) {
                BatchSource scan = shard.table().scan(snapshot, columns);
                for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
                    for (int row = 0; row < batch.size() && changed < limit; row++) {
                        if (where.test(row(batch, row))) {
                            long tid = Tid.onSegment(batch.longs(2).get(row), shard.segment());
                            Row next = change.apply(row(batch, row));
                            WriteOutcome outcome = next == null
                                    ? writer.delete(transaction, tid, snapshot)
                                    : writer.update(
                                            transaction,
                                            tid,
                                            snapshot,
                                            batch(List.of(next)),
                                            0,
                                            writer.updateColumns(both));
                            changed += outcome == WriteOutcome.DONE ? 1 : 0;
                        }
                    }
                }
            }
        }
        transaction.advanceCommand();
    }

    void change(Predicate<Row> where, UnaryOperator<Row> change) {
        run(transaction -> change(transaction, where, Integer.MAX_VALUE, change));
    }

    List<Maintenance.Vacuumed> vacuum() {
        VacuumOptions options = VacuumOptions.of(FreezeLimits.defaults(Xid.FIRST_NORMAL), List.of());
        return ask(transaction -> stored.shards(COORDINATOR).stream()
                .map(shard -> Maintenance.vacuum(transaction, stored, shard, options))
                .toList());
    }

    List<Row> rowsOn(int segment) {
        return ask(transaction -> rows(stored.shard(segment).table().scan(transaction.statementSnapshot(), VALUES)));
    }

    List<Row> rowsBy(IndexSpec index, int segment) {
        return scan(new IndexScan(stored.shard(segment), index, VALUES), new KeyRange(index.keys()), false);
    }

    List<Row> scan(IndexScan scan, KeyRange range, boolean backward) {
        return ask(transaction -> {
            scan.start(transaction.statementSnapshot(), range, backward);
            return rows(scan);
        });
    }

    static List<Row> rows(BatchSource source) {
        List<Row> rows = new ArrayList<>();
        for (Batch batch = source.next(); batch != null; batch = source.next()) {
            for (int row = 0; row < batch.size(); row++) {
                rows.add(row(batch, row));
            }
        }
        return rows;
    }

    static Batch batch(List<Row> rows) {
        Batch batch = Batch.of(Arrays.asList(Representation.LONG, Representation.BYTES));
        for (Row values : rows) {
            int row = batch.addRow();
            if (values.id == null) {
                batch.column(0).setNull(row);
            } else {
                batch.longs(0).set(row, values.id);
            }
            if (values.name == null) {
                batch.column(1).setNull(row);
            } else {
                batch.bytes(1).setString(row, values.name);
            }
        }
        return batch;
    }

    @Override
    public void close() {
        server.close();
    }

    private static Row row(Batch batch, int row) {
        return new Row(
                batch.column(0).isNull(row) ? null : Long.valueOf(batch.longs(0).get(row)),
                batch.column(1).isNull(row) ? null : batch.bytes(1).getString(row));
    }
}
