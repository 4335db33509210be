package rubus.storage.serializable;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The SERIALIZABLE transactions that may still matter, what they read, and the edges between them.
///
/// A committed transaction is kept while one that overlapped it runs. If too many pile up, the oldest are merged into
/// one stand-in that has read whole tables; that costs needless rollbacks but never misses one.
public final class ConflictGraph {
    private static final int MAX_COMMITTED = 2048;

    /// In order of start.
    private final LinkedHashSet<Node> running = new LinkedHashSet<>();

    /// In order of finish.
    private final Deque<Node> committed = new ArrayDeque<>();

    private final Map<Long, Node> byXid = new HashMap<>();
    private final Map<Integer, Map<Node, ReadSet>> readsByTable = new HashMap<>();
    private @Nullable Node merged;
    private long newestMergedXid;
    private long clock;

    /// Enters a transaction. `takeSnapshot` runs at the instant that counts as its start.
    public synchronized SerializableTransaction begin(boolean readOnly, Runnable takeSnapshot) {
        takeSnapshot.run();
        Node node = new Node(++clock, readOnly);
        running.add(node);
        return new SerializableTransaction(this, node, readOnly ? runningWriters() : List.of());
    }

    /// Enters a transaction that uses the snapshot of another, or returns null if that one has ended.
    public synchronized @Nullable SerializableTransaction beginLike(SerializableTransaction source, boolean readOnly) {
        if (!running.contains(source.node())) {
            return null;
        }
        Node node = new Node(source.node().started, readOnly);
        running.add(node);
        List<Node> byStart = running.stream()
                .sorted(Comparator.comparingLong(other -> other.started))
                .toList();
        running.clear();
        running.addAll(byStart);
        return new SerializableTransaction(this, node, List.of());
    }

    /// Widens all reads of a table to the whole of it, because its rows may move or its indexes go.
    public synchronized void promoteReads(int table) {
        readsByTable.getOrDefault(table, Map.of()).values().forEach(ReadSet::addTable);
    }

    synchronized void read(Node reader, int table, Consumer<ReadSet> addition) {
        addition.accept(readSet(reader, table));
    }

    synchronized void readPast(Node reader, long writerXid) {
        Node writer = byXid.get(writerXid);
        if (writer == null && writerXid <= newestMergedXid) {
            writer = merged;
        }
        if (writer != null && writer != reader && writer.finished > reader.started) {
            addEdge(reader, writer, reader);
        }
    }

    synchronized void write(Node writer, int table, Predicate<ReadSet> overlaps) {
        for (Map.Entry<Node, ReadSet> read :
                readsByTable.getOrDefault(table, Map.of()).entrySet()) {
            Node reader = read.getKey();
            if (reader != writer && reader.finished > writer.started && overlaps.test(read.getValue())) {
                addEdge(reader, writer, writer);
            }
        }
    }

    synchronized void addXid(Node node, long xid) {
        node.xids.add(xid);
        byXid.put(xid, node);
    }

    /// Deals with the chains that end in `last`, which is about to be the first of them to commit.
    synchronized void prepare(Node last) {
        if (last.doomed) {
            throw failure("Canceled on identification as a pivot, during commit attempt.");
        }
        long now = ++clock;
        List<Node> pivots =
                last.readers.stream().filter(pivot -> isPivot(pivot, now)).toList();
        if (pivots.stream().anyMatch(Node::isPrepared)) {
            throw failure("Canceled on commit attempt with conflict in from prepared pivot.");
        }
        pivots.forEach(pivot -> pivot.doomed = true);
        last.prepared = now;
        last.readOnly |= last.xids.isEmpty();
        last.readers.forEach(reader -> reader.firstWriterPrepared = Math.min(reader.firstWriterPrepared, now));
    }

    synchronized void finish(Node node, boolean commit) {
        running.remove(node);
        node.finished = ++clock;
        if (commit) {
            committed.addLast(node);
        } else {
            node.doomed = true;
            forget(node);
        }
        long oldestStart = running.isEmpty() ? Node.NEVER : running.getFirst().started;
        if (merged != null && merged.finished < oldestStart) {
            forget(merged);
            merged = null;
        }
        while (!committed.isEmpty() && committed.getFirst().finished < oldestStart) {
            forget(committed.removeFirst());
        }
        if (committed.size() > MAX_COMMITTED) {
            merge(committed.removeFirst());
        }
    }

    synchronized boolean haveFinished(List<Node> nodes) {
        return nodes.stream().noneMatch(running::contains);
    }

    /// Whether one of the finished `pivots` could be the middle of a dangerous chain that begins with `reader`.
    synchronized boolean endangers(List<Node> pivots, Node reader) {
        return pivots.stream()
                .anyMatch(pivot -> !pivot.doomed
                        && !pivot.readOnly
                        && reader.beginsDangerousChain(pivot, pivot.firstWriterPrepared));
    }

    static SqlException failure(String reason) {
        return new SqlException(
                        SqlState.SERIALIZATION_FAILURE,
                        "could not serialize access due to read/write dependencies among transactions")
                .detail("Reason code: " + reason)
                .hint("The transaction might succeed if retried.");
    }

    private List<Node> runningWriters() {
        return running.stream().filter(node -> !node.readOnly).toList();
    }

    private static boolean isPivot(Node pivot, long lastPrepared) {
        return !pivot.doomed
                && pivot.readers.stream().anyMatch(first -> first.beginsDangerousChain(pivot, lastPrepared));
    }

    /// A victim is doomed even when it is told at once, so that ROLLBACK TO cannot save it.
    private void addEdge(Node reader, Node writer, Node current) {
        if (reader.doomed
                || writer.doomed
                || (reader.writers.contains(writer) && reader != merged && writer != merged)) {
            return;
        }
        if (reader.beginsDangerousChain(writer, writer.firstWriterPrepared) || isPivot(reader, writer.prepared)) {
            Node victim = writer.isPrepared() ? reader : writer;
            victim.doomed = true;
            if (victim == current) {
                throw failure(
                        current == writer
                                ? "Canceled on identification as a pivot, during write."
                                : "Canceled on conflict out to pivot, during read.");
            }
            return;
        }
        link(reader, writer);
        reader.firstWriterPrepared = Math.min(reader.firstWriterPrepared, writer.prepared);
    }

    private static void link(Node reader, Node writer) {
        reader.writers.add(writer);
        writer.readers.add(reader);
    }

    private ReadSet readSet(Node reader, int table) {
        reader.tablesRead.add(table);
        return readsByTable
                .computeIfAbsent(table, _ -> new LinkedHashMap<>())
                .computeIfAbsent(reader, _ -> new ReadSet());
    }

    private void merge(Node oldest) {
        Node standIn = merged == null ? new Node(oldest.started, false) : merged;
        merged = standIn;
        standIn.prepared = Math.min(standIn.prepared, oldest.prepared);
        standIn.finished = oldest.finished;
        if (!oldest.readOnly && oldest.firstWriterPrepared < oldest.finished) {
            standIn.firstWriterPrepared = Math.min(standIn.firstWriterPrepared, oldest.firstWriterPrepared);
        }
        oldest.tablesRead.forEach(table -> readSet(standIn, table).addTable());
        oldest.writers.stream().filter(running::contains).forEach(writer -> link(standIn, writer));
        oldest.xids.forEach(xid -> newestMergedXid = Math.max(newestMergedXid, xid));
        forget(oldest);
    }

    private void forget(Node node) {
        node.readers.forEach(reader -> reader.writers.remove(node));
        node.writers.forEach(writer -> writer.readers.remove(node));
        node.readers.clear();
        node.writers.clear();
        node.xids.forEach(byXid::remove);
        for (int table : node.tablesRead) {
            readsByTable.computeIfPresent(table, (_, reads) -> {
                reads.remove(node);
                return reads.isEmpty() ? null : reads;
            });
        }
    }
}
