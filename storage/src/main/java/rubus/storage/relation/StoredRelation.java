package rubus.storage.relation;

import static rubus.storage.file.RelationFile.COORDINATOR;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.storage.btree.BTree;
import rubus.storage.engine.StorageEngine;
import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;
import rubus.storage.table.SideTable;
import rubus.storage.table.Table;
import rubus.storage.table.TableSpec;
import rubus.storage.table.ToastStore;
import rubus.storage.table.WriterLock;
import rubus.storage.toast.ToastTable;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Vector;

/// A handle on a relation's storage. It is immutable, and shared by all threads.
///
/// Read it through its [shards][#shardsToRead] and [IndexScan], and change it through a [RelationWriter].
/// [IndexBuilder] and [Maintenance] do the rest.
public final class StoredRelation {
    private final RelationSpec spec;
    private final @Nullable StoredRelation toast;
    private final Map<String, StoredRelation> sides = new TreeMap<>();
    private final Map<String, StoredRelation> systemTables = new HashMap<>();
    private final List<Shard> shards;

    /// Does no I/O: the files need not exist yet.
    public StoredRelation(StorageEngine engine, RelationSpec spec) {
        this.spec = spec;
        toast = spec.toast() == null ? null : new StoredRelation(engine, spec.toast());
        spec.sides().forEach((prefix, side) -> sides.put(prefix, new StoredRelation(engine, side)));
        spec.systemTables().forEach((name, table) -> systemTables.put(name, new StoredRelation(engine, table)));
        IntStream segments =
                isWithCoordinator() ? IntStream.of(COORDINATOR) : IntStream.range(0, engine.segmentCount());
        shards = segments.mapToObj(segment -> open(engine, segment)).toList();
    }

    public RelationSpec spec() {
        return spec;
    }

    public @Nullable StoredRelation toast() {
        return toast;
    }

    /// The side tables that the relation has so far.
    public Collection<StoredRelation> sides() {
        return Collections.unmodifiableCollection(sides.values());
    }

    /// The lock that a statement must take before its snapshot if it changes or locks rows; null if rows have their
    /// own.
    public @Nullable WriterLock writerLock() {
        return spec.method().hasRowLocks()
                ? null
                : WriterLock.of(shards.getFirst().table().spec());
    }

    /// Whether an update needs the values of the columns that it does not assign.
    public boolean updateNeedsWholeRow() {
        return shards.getFirst().table().updateNeedsWholeRow();
    }

    public IndexSpec index(int oid) {
        return spec.indexes().stream()
                .filter(index -> index.oid() == oid)
                .findFirst()
                .orElseThrow();
    }

    /// The share of a segment. If the relation lives with the coordinator, every segment sees that one share.
    public Shard shard(int segment) {
        return shards.get(isWithCoordinator() ? 0 : segment);
    }

    /// The shares that a connection maintains and measures, in order of segment.
    public List<Shard> shards(int connection) {
        return connection == COORDINATOR ? shards : List.of(shard(connection));
    }

    /// The shares that together give a connection each of its rows once.
    public List<Shard> shardsToRead(int connection) {
        return connection == COORDINATOR && isReplicated() ? shards.subList(0, 1) : shards(connection);
    }

    /// The segment on which a row of a hashed relation belongs. Only the vectors of the key's columns are read.
    public int segmentOf(Batch rows, int row) {
        if (shards.size() == 1) {
            return 0;
        }
        List<Integer> columns = spec.distribution().columns();
        int hash = 0;
        for (int i = 0; i < columns.size(); i++) {
            int column = columns.get(i);
            Vector values = rows.column(column);
            hash = Distribution.combine(
                    hash,
                    values.isNull(row) ? 0 : spec.columns().get(column).type().hash(values, row));
        }
        return Distribution.segmentOf(hash, shards.size());
    }

    /// The bytes in one fork of the table, without its indexes and TOAST table.
    public long size(Fork fork, int connection) {
        return shards(connection).stream()
                .mapToLong(shard -> shard.table().size(fork))
                .sum();
    }

    public long indexSize(IndexSpec index, int connection) {
        return shards(connection).stream()
                .mapToLong(shard -> shard.tree(index).size())
                .sum();
    }

    /// Makes the files of the empty table, its indexes and its TOAST table. They go again if the transaction aborts.
    public void create(Transaction transaction) {
        try (var _ = transaction.durability().waiveIf(spec.isExpendable())) {
            createWithoutIndexes(transaction);
            shards.forEach(shard -> shard.trees().values().forEach(tree -> tree.create(transaction)));
        }
    }

    /// Has the files of the table, its indexes and its TOAST table removed if the transaction commits.
    public void drop(Transaction transaction) {
        shards.forEach(shard -> shard.table().drop(transaction));
        spec.indexes().forEach(index -> dropIndex(transaction, index));
        if (toast != null) {
            toast.drop(transaction);
        }
        sides.values().forEach(side -> side.drop(transaction));
    }

    public void dropIndex(Transaction transaction, IndexSpec index) {
        shards.forEach(shard -> shard.tree(index).drop(transaction));
    }

    void createWithoutIndexes(Transaction transaction) {
        sides.values().forEach(side -> side.create(transaction));
        shards.forEach(shard -> shard.table().create(transaction));
        if (toast != null) {
            toast.create(transaction);
        }
    }

    boolean isReplicated() {
        return spec.distribution().kind() == Distribution.Kind.REPLICATED;
    }

    /// The indexes that writers keep up.
    List<IndexSpec> maintainedIndexes() {
        return spec.indexes().stream()
                .filter(index -> index.state() != IndexSpec.State.DECLARED)
                .toList();
    }

    private boolean isWithCoordinator() {
        return spec.distribution().kind() == Distribution.Kind.COORDINATOR;
    }

    private Shard open(StorageEngine engine, int segment) {
        Map<Integer, BTree> trees = new HashMap<>();
        for (IndexSpec index : spec.indexes()) {
            RelationFile file = new RelationFile(segment, spec.database(), index.node());
            trees.put(index.oid(), new BTree(engine.buffers(), file, index.name(), index.fillfactor()));
        }
        Map<String, SideTable> books = new HashMap<>();
        sides.forEach((prefix, side) -> books.put(prefix, side.asSideTable(segment)));
        systemTables.forEach((name, table) -> books.put(name, table.asSideTable(segment)));
        TableSpec tableSpec = new TableSpec(
                spec.oid(),
                spec.name(),
                new RelationFile(segment, spec.database(), spec.node()),
                spec.columns(),
                spec.options(),
                toast == null ? null : toast.asToastStore(segment),
                spec.activity().apply(segment),
                Map.copyOf(books));
        Table table = spec.method().open(engine, tableSpec);
        return new Shard(segment, table, Map.copyOf(trees));
    }

    private SideTable asSideTable(int segment) {
        return new HeapSideTable(shard(segment), spec.indexes());
    }

    private ToastStore asToastStore(int segment) {
        Shard chunks = shard(segment);
        return new ToastTable(chunks.table(), chunks.tree(spec.indexes().getFirst()));
    }
}
