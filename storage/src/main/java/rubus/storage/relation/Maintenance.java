package rubus.storage.relation;

import static rubus.storage.file.RelationFile.COORDINATOR;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import rubus.storage.btree.BTreeVacuum;
import rubus.storage.sort.Workspace;
import rubus.storage.table.IndexCleaner;
import rubus.storage.table.OwnClustering;
import rubus.storage.table.RewriteOptions;
import rubus.storage.table.RewriteReport;
import rubus.storage.table.Table;
import rubus.storage.table.VacuumOptions;
import rubus.storage.table.VacuumReport;
import rubus.storage.table.VacuumThrottle;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;

/// Reclaims a relation's space: in place, or by copying it.
public final class Maintenance {
    /// What a vacuum did to one shard, of a relation or of its TOAST table.
    ///
    /// @param indexes empty if they did not have to be cleaned
    public record Vacuumed(Shard shard, VacuumReport table, Map<IndexSpec, BTreeVacuum.Report> indexes) {}

    /// What a rewrite did.
    ///
    /// @param shards in order of segment; their `frozenXid` holds for the new TOAST table too
    public record Rewritten(List<RewriteReport> shards, Map<IndexSpec, IndexBuilder.Report> indexes) {}

    private Maintenance() {}

    /// Creates the files of `target`, which differs from `source` only in its file nodes, copies every row version
    /// that a snapshot may still see, and builds the indexes. The caller's lock keeps everyone else out; it is also
    /// for the caller to drop the source.
    public static Rewritten rewrite(
            Transaction transaction,
            StoredRelation source,
            StoredRelation target,
            RewriteOptions options,
            Workspace workspace,
            DuplicateKeys duplicates) {
        target.createWithoutIndexes(transaction);
        List<RewriteReport> shards = new ArrayList<>();
        for (Shard shard : source.shards(COORDINATOR)) {
            Table copy = target.shard(shard.segment()).table();
            shards.add(shard.table().rewrite(transaction, copy, options));
        }
        return new Rewritten(shards, buildIndexes(transaction, target, workspace, duplicates));
    }

    /// Creates the files of `target`, has `filler` insert its rows, and only then builds the indexes.
    public static Map<IndexSpec, IndexBuilder.Report> load(
            Transaction transaction,
            StoredRelation target,
            Consumer<RelationWriter> filler,
            Workspace workspace,
            DuplicateKeys duplicates) {
        target.createWithoutIndexes(transaction);
        filler.accept(new RelationWriter(target, COORDINATOR, List.of(), duplicates));
        transaction.advanceCommand();
        return buildIndexes(transaction, target, workspace, duplicates);
    }

    private static Map<IndexSpec, IndexBuilder.Report> buildIndexes(
            Transaction transaction, StoredRelation target, Workspace workspace, DuplicateKeys duplicates) {
        Map<IndexSpec, IndexBuilder.Report> indexes = new LinkedHashMap<>();
        for (IndexSpec index : target.maintainedIndexes()) {
            indexes.put(index, new IndexBuilder(target, index, workspace, duplicates).build(transaction));
        }
        return indexes;
    }

    /// Vacuums one shard with its indexes. The TOAST table is a relation of its own, to be vacuumed afterwards. The
    /// caller's lock keeps other vacuums and index builds out.
    public static Vacuumed vacuum(
            Transaction transaction, StoredRelation relation, Shard shard, VacuumOptions options) {
        List<IndexSpec> indexes = relation.maintainedIndexes();
        Map<IndexSpec, BTreeVacuum.Report> reports = new LinkedHashMap<>();
        VacuumReport table = shard.table()
                .vacuum(transaction, options, upkeep(transaction, shard, indexes, options.throttle(), reports));
        return new Vacuumed(shard, table, reports);
    }

    /// Whether [#rewrite] would disturb no snapshot. If not, [#reorganize] stands in.
    public static boolean canRewrite(Transaction transaction, StoredRelation relation) {
        return relation.shards(COORDINATOR).stream()
                .allMatch(shard -> shard.table().canRewrite(transaction));
    }

    /// Compacts and orders the rows within the relation's own files. The caller's lock keeps everyone else out.
    public static Rewritten reorganize(Transaction transaction, StoredRelation relation, RewriteOptions options) {
        List<RewriteReport> shards = new ArrayList<>();
        for (Shard shard : relation.shards(COORDINATOR)) {
            IndexCleaner indexes =
                    upkeep(transaction, shard, relation.maintainedIndexes(), VacuumThrottle.none(), new HashMap<>());
            shards.add(shard.table().reorganize(transaction, options, indexes));
        }
        return new Rewritten(shards, Map.of());
    }

    /// Puts a relation into [its own order][Table#hasOwnOrder], and returns how many rows it sorted on all segments.
    /// The caller's lock keeps vacuums and index builds out.
    public static long cluster(Transaction transaction, StoredRelation relation, int connection, Workspace workspace) {
        Map<Shard, OwnClustering> begun = new LinkedHashMap<>();
        try {
            long rows = 0;
            for (Shard shard : relation.shards(connection)) {
                OwnClustering clustering = shard.table().beginClustering(transaction, workspace);
                begun.put(shard, clustering);
                rows += clustering.sort();
            }
            begun.forEach((shard, clustering) -> clustering.swap(
                    upkeep(transaction, shard, relation.maintainedIndexes(), VacuumThrottle.none(), new HashMap<>())));
            return rows;
        } finally {
            begun.values().forEach(OwnClustering::close);
        }
    }

    /// Null if there are no indexes.
    private static @Nullable IndexCleaner upkeep(
            Transaction transaction,
            Shard shard,
            List<IndexSpec> indexes,
            VacuumThrottle throttle,
            Map<IndexSpec, BTreeVacuum.Report> reports) {
        if (indexes.isEmpty()) {
            return null;
        }
        return new IndexCleaner() {
            private final Map<IndexSpec, IndexWriter> writers = new HashMap<>();

            @Override
            public void removeEntries(LongPredicate isDead) {
                for (IndexSpec index : indexes) {
                    BTreeVacuum.Report pass = shard.tree(index).removeEntries(transaction, isDead, throttle);
                    reports.merge(index, pass, BTreeVacuum.Report::followedBy);
                }
            }

            @Override
            public void addEntries(Transaction mover, Batch rows, long[] tids) {
                for (IndexSpec index : indexes) {
                    writers.computeIfAbsent(
                                    index,
                                    _ -> new IndexWriter(shard, index, (_, _, _) -> {
                                        throw new IllegalStateException("moved rows are not checked");
                                    }))
                            .insertMoved(mover, rows, tids);
                }
            }
        };
    }
}
