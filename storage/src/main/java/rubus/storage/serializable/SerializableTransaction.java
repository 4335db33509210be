package rubus.storage.serializable;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.Cancellation;
import rubus.storage.vector.Bytes;

/// What a SERIALIZABLE transaction reads and writes. Tables and indexes are named by object id. Thread-safe; any method
/// may fail with a serialization failure.
public final class SerializableTransaction {
    private static final long SAFE_SNAPSHOT_POLL_NANOS = 5_000_000;

    private final ConflictGraph graph;
    private final Node node;

    /// Known only for a read-only transaction.
    private final List<Node> writersAtStart;

    /// A scan meets the same writer on row after row.
    private volatile long lastWriterPassed;

    SerializableTransaction(ConflictGraph graph, Node node, List<Node> writersAtStart) {
        this.graph = graph;
        this.node = node;
        this.writersAtStart = writersAtStart;
    }

    /// Before a scan of the whole table.
    public void readTable(int table) {
        read(table, ReadSet::addTable);
    }

    /// For a visible row that was reached through an index or by address, while its page is locked.
    public void readRow(int table, int segment, long tid) {
        read(table, reads -> reads.addRow(segment, tid));
    }

    /// Before an index scan. The bounds are key prefixes, both inclusive; null is no bound.
    public void readRange(int table, int index, @Nullable Bytes low, @Nullable Bytes high) {
        read(table, reads -> reads.addRange(index, low, high));
    }

    /// For a version that a scan met whose insertion, or whose deletion, by `writer` the snapshot does not see.
    public void readPast(long writer) {
        failIfDoomed("conflict out checking");
        if (writer != lastWriterPassed) {
            graph.readPast(node, writer);
            lastWriterPassed = writer;
        }
    }

    /// After rows were placed in the table.
    public void insertRows(int table) {
        write(table, ReadSet::coversTable);
    }

    /// After an entry was placed in an index, and before a duplicate key is reported.
    public void insertKey(int table, int index, Bytes key) {
        write(table, reads -> reads.coversKey(index, key));
    }

    /// After a version was marked as updated or deleted.
    public void writeRow(int table, int segment, long tid) {
        write(table, reads -> reads.coversRow(segment, tid));
    }

    /// For TRUNCATE and DROP.
    public void writeTable(int table) {
        write(table, _ -> true);
    }

    /// Tells of an id of this transaction, before it is written on any row.
    public void addXid(long xid) {
        graph.addXid(node, xid);
    }

    /// The last check before the commit record. Once it has passed, only others are rolled back.
    public void prepareCommit() {
        graph.prepare(node);
    }

    /// After the outcome is visible.
    public void finish(boolean committed) {
        graph.finish(node, committed);
    }

    /// For a read-only transaction: whether its snapshot is sure to be part of no anomaly, without waiting to find out.
    public boolean hasSafeSnapshot() {
        return writersAtStart.isEmpty();
    }

    /// For a read-only transaction: waits for the writers that were running when it began, and tells whether its
    /// snapshot has turned out to be safe.
    public boolean awaitSafeSnapshot(Cancellation cancellation) {
        while (!graph.haveFinished(writersAtStart)) {
            cancellation.park(SAFE_SNAPSHOT_POLL_NANOS);
        }
        return !graph.endangers(writersAtStart, node);
    }

    Node node() {
        return node;
    }

    private void read(int table, Consumer<ReadSet> addition) {
        failIfDoomed("conflict out checking");
        graph.read(node, table, addition);
    }

    private void write(int table, Predicate<ReadSet> overlaps) {
        failIfDoomed("conflict in checking");
        graph.write(node, table, overlaps);
    }

    private void failIfDoomed(String activity) {
        if (node.doomed) {
            throw ConflictGraph.failure("Canceled on identification as a pivot, during " + activity + ".");
        }
    }
}
