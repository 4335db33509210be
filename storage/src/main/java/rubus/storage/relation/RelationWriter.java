package rubus.storage.relation;

import static rubus.storage.error.SqlState.INTEGRITY_CONSTRAINT_VIOLATION;
import static rubus.storage.file.RelationFile.COORDINATOR;

import java.util.BitSet;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.TableWriter;
import rubus.storage.table.UpdateColumns;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;

/// Changes a relation's rows for one connection: it sends each row to its segment, keeps the indexes up, and keeps
/// the copies of a replicated table equal. It belongs to one thread at a time, and is meant to be kept and reused.
///
/// The methods are those of [TableWriter], with addresses that name their segment.
public final class RelationWriter {
    private final StoredRelation relation;
    private final int connection;
    private final DuplicateKeys duplicates;
    private final List<IndexSpec> indexes;
    /// What the connection reaches, in order of segment.
    private final Target[] targets;

    private final boolean isHashed;
    private final boolean hasTwins;
    /// The functions in an index might write to other tables.
    private final boolean isExpendable;
    private final long liveColumns;
    private final BitSet distributionKey = new BitSet();
    private long[] tids = new long[1];
    private int nextRandom;
    private int refusedRow;
    private long tid;

    public RelationWriter(StoredRelation relation, int connection, DuplicateKeys duplicates) {
        this(relation, connection, relation.maintainedIndexes(), duplicates);
    }

    RelationWriter(StoredRelation relation, int connection, List<IndexSpec> indexes, DuplicateKeys duplicates) {
        this.indexes = indexes;
        this.relation = relation;
        this.connection = connection;
        this.duplicates = duplicates;
        targets = relation.shards(connection).stream().map(Target::new).toArray(Target[]::new);
        Distribution distribution = relation.spec().distribution();
        isHashed = distribution.kind() == Distribution.Kind.HASHED
                && relation.shards(COORDINATOR).size() > 1;
        hasTwins = relation.isReplicated() && targets.length > 1;
        isExpendable =
                relation.spec().isExpendable() && indexes.stream().allMatch(index -> index.formulaInputs() == null);
        liveColumns = relation.spec().columns().stream()
                .filter(column -> !column.dropped())
                .count();
        distribution.columns().forEach(distributionKey::set);
        nextRandom = ThreadLocalRandom.current().nextInt(targets.length);
    }

    /// What [#update] needs to know about a statement that assigns these columns.
    public UpdateColumns updateColumns(BitSet assigned) {
        BitSet indexed = new BitSet();
        BitSet keys = new BitSet();
        for (IndexSpec index : relation.spec().indexes()) {
            index.inputs().forEach(indexed::set);
            if (index.identifiesRows()) {
                index.inputs().forEach(keys::set);
            }
        }
        return new UpdateColumns(assigned, indexed, keys);
    }

    public void insert(Transaction transaction, Batch rows) {
        try (var _ = transaction.durability().waiveIf(isExpendable)) {
            insert(transaction, rows, false);
        }
    }

    /// See [TableWriter#insertFrozen].
    public void insertFrozen(Transaction transaction, Batch rows) {
        insert(transaction, rows, true);
    }

    /// Where a row of the last inserted batch went.
    public long insertedTid(int row) {
        return tids[row];
    }

    /// The row of its batch that made the last insert fail, or −1 if the failure was not one row's.
    public int refusedRow() {
        return refusedRow;
    }

    /// Columns that are not assigned keep their values, and their vectors are never read. A row whose distribution
    /// key changes may move to another segment.
    public WriteOutcome update(
            Transaction transaction, long address, Snapshot snapshot, Batch newRows, int row, UpdateColumns columns) {
        try (var _ = transaction.durability().waiveIf(isExpendable)) {
            Target target = targetOf(address);
            long local = Tid.withoutSegment(address);
            Batch values = newRows;
            int valuesRow = row;
            boolean mayMove = isHashed && columns.assigned().intersects(distributionKey);
            if ((mayMove || target.shard.table().updateNeedsWholeRow())
                    && columns.assigned().cardinality() < liveColumns) {
                values = target.wholeRows().afterUpdate(local, newRows, row, columns.assigned());
                valuesRow = 0;
            }
            if (mayMove && targets[route(values, valuesRow)] != target) {
                return move(
                        transaction, target, local, snapshot, target.wholeRows().alone(values, valuesRow));
            }
            WriteOutcome outcome = target.writer.update(transaction, local, snapshot, values, valuesRow, columns);
            if (hasTwins && outcome == WriteOutcome.DONE) {
                for (int i = 1; i < targets.length; i++) {
                    long twin = claimTwin(targets[i], local, snapshot, RowLockMode.NO_KEY_UPDATE);
                    if (twin != Tid.NONE) {
                        targets[i].writer.update(transaction, twin, snapshot, values, valuesRow, columns);
                    }
                }
            }
            return conclude(target, outcome);
        }
    }

    public WriteOutcome delete(Transaction transaction, long address, Snapshot snapshot) {
        try (var _ = transaction.durability().waiveIf(isExpendable)) {
            Target target = targetOf(address);
            long local = Tid.withoutSegment(address);
            WriteOutcome outcome = target.writer.table().delete(transaction, local, snapshot);
            if (hasTwins && outcome == WriteOutcome.DONE) {
                for (int i = 1; i < targets.length; i++) {
                    long twin = claimTwin(targets[i], local, snapshot, RowLockMode.UPDATE);
                    if (twin != Tid.NONE) {
                        targets[i].writer.table().delete(transaction, twin, snapshot);
                    }
                }
            }
            return conclude(target, outcome);
        }
    }

    /// See [TableWriter#deleteRun]. It leaves every row if there are several segments.
    public int deleteRun(Transaction transaction, LongVector addresses, int from, int to, Snapshot snapshot) {
        if (targets.length > 1) {
            return from;
        }
        try (var _ = transaction.durability().waiveIf(isExpendable)) {
            TableWriter table = targets[0].writer.table();
            return table.deleteRun(transaction, row -> Tid.withoutSegment(addresses.get(row)), from, to, snapshot);
        }
    }

    /// Deletes a row that lives on in another relation, so that nobody who waits for it takes it to be gone.
    public WriteOutcome moveOut(Transaction transaction, long address, Snapshot snapshot) {
        Target target = targetOf(address);
        return hasTwins
                ? delete(transaction, address, snapshot)
                : conclude(target, target.writer.table().moveOut(transaction, Tid.withoutSegment(address), snapshot));
    }

    public WriteOutcome lock(
            Transaction transaction,
            long address,
            Snapshot snapshot,
            RowLockMode mode,
            WaitPolicy policy,
            boolean followUpdates) {
        try (var _ = transaction.durability().waiveIf(isExpendable)) {
            Target target = targetOf(address);
            long local = Tid.withoutSegment(address);
            return conclude(
                    target, target.writer.table().lock(transaction, local, snapshot, mode, policy, followUpdates));
        }
    }

    /// See [TableWriter#overwrite]. It changes one copy, and no index.
    public boolean overwrite(Transaction transaction, long address, Batch newRows, int row, BitSet assigned) {
        TableWriter table = targetOf(address).writer.table();
        return table.overwrite(transaction, Tid.withoutSegment(address), newRows, row, assigned);
    }

    /// The address that the last update, delete or lock has to report.
    public long tid() {
        return tid;
    }

    private void insert(Transaction transaction, Batch rows, boolean frozen) {
        refusedRow = -1;
        if (tids.length < rows.size()) {
            tids = new long[Math.max(rows.size(), 2 * tids.length)];
        }
        distribute(rows);
        ShardWriter.Refusal first = null;
        for (Target target : targets) {
            if (target.rows.isEmpty()) {
                continue;
            }
            boolean isTwin = hasTwins && target != targets[0];
            long[] addresses = isTwin ? new long[rows.size()] : tids;
            int end = first == null ? rows.size() : first.row();
            ShardWriter.Refusal refusal = target.writer.insert(transaction, rows, target.rows, addresses, frozen, end);
            first = refusal != null ? refusal : first;
            for (int i = 0; i < target.rows.size(); i++) {
                int row = target.rows.row(i);
                addresses[row] = Tid.onSegment(addresses[row], target.shard.segment());
            }
        }
        if (first != null) {
            refusedRow = first.row();
            throw first.error();
        }
    }

    private void distribute(Batch rows) {
        if (hasTwins || (targets.length == 1 && !isHashed)) {
            for (Target target : targets) {
                target.rows.selectFirst(rows.size());
            }
            return;
        }
        for (Target target : targets) {
            target.rows.clear(rows.size());
        }
        for (int row = 0; row < rows.size(); row++) {
            targets[route(rows, row)].rows.add(row);
        }
    }

    /// The target that a row belongs on.
    private int route(Batch rows, int row) {
        if (!isHashed) {
            nextRandom = (nextRandom + 1) % targets.length;
            return nextRandom;
        }
        int segment = relation.segmentOf(rows, row);
        if (connection == COORDINATOR) {
            return segment;
        }
        if (segment != connection) {
            refusedRow = row;
            throw new SqlException(
                    INTEGRITY_CONSTRAINT_VIOLATION,
                    "value of distribution key doesn't belong to segment with ID " + connection
                            + ", it belongs to segment with ID " + segment);
        }
        return 0;
    }

    private WriteOutcome move(Transaction transaction, Target from, long local, Snapshot snapshot, Batch newRow) {
        WriteOutcome outcome = conclude(from, from.writer.table().moveOut(transaction, local, snapshot));
        if (outcome == WriteOutcome.DONE) {
            insert(transaction, newRow);
            tid = tids[0];
        }
        return outcome;
    }

    private long claimTwin(Target copy, long original, Snapshot snapshot, RowLockMode mode) {
        WholeRows originals = targets[0].wholeRows();
        boolean isNewer = !originals.isVisible(original, snapshot);
        return copy.twins().claim(snapshot, originals.version(original), original, isNewer, mode);
    }

    private WriteOutcome conclude(Target target, WriteOutcome outcome) {
        tid = Tid.onSegment(target.writer.table().tid(), target.shard.segment());
        return outcome;
    }

    private Target targetOf(long address) {
        return targets[targets.length == 1 ? 0 : Tid.segment(address)];
    }

    private final class Target {
        final Shard shard;
        final ShardWriter writer;
        /// Those of the batch being inserted that come here.
        final Selection rows = new Selection();

        private @Nullable WholeRows wholeRows;
        private @Nullable TwinFinder twins;

        Target(Shard shard) {
            this.shard = shard;
            writer = new ShardWriter(shard, indexes, duplicates);
        }

        WholeRows wholeRows() {
            if (wholeRows == null) {
                wholeRows = new WholeRows(shard.table());
            }
            return wholeRows;
        }

        TwinFinder twins() {
            if (twins == null) {
                twins = new TwinFinder(shard, relation.spec().indexes());
            }
            return twins;
        }
    }
}
