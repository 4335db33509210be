package rubus.storage.relation;

import static rubus.storage.file.RelationFile.COORDINATOR;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import rubus.storage.btree.BTree;
import rubus.storage.btree.BTreeBuilder;
import rubus.storage.btree.BTreeCursor;
import rubus.storage.btree.BTreeWriter;
import rubus.storage.btree.BTreeWriter.KeyUse;
import rubus.storage.btree.KeyRange;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.sort.Workspace;
import rubus.storage.table.IndexBuildScan;
import rubus.storage.table.RowReader;
import rubus.storage.table.RowReader.Presence;
import rubus.storage.table.ScanColumn;
import rubus.storage.transaction.Progress;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.KeyColumn;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Fills one of a relation's indexes from its rows, on every segment. To rebuild an index, give it a new file node.
///
/// A concurrent build takes three transactions, and between them waits for those who have not seen the last step:
///
/// 1. Declare the index, so that updates of its columns stop being HOT.
/// 2. [#buildFrom] a snapshot, and make the index ready, so that writers add their entries.
/// 3. [#catchUp] with a later snapshot, wait for all older ones, and make the index valid.
public final class IndexBuilder {
    /// What a build did.
    ///
    /// @param omittedOldVersions whether snapshots older than the building transaction must not use the index
    public record Report(long entries, boolean omittedOldVersions) {}

    private final StoredRelation relation;
    private final IndexSpec index;
    private final Workspace workspace;
    private final DuplicateKeys duplicates;
    private final List<KeyColumn> parts;
    /// The vector after the key's parts, in every batch here, is the address to list the row under.
    private final int tidColumn;

    private final BytesBuilder key = new BytesBuilder();

    public IndexBuilder(StoredRelation relation, IndexSpec index, Workspace workspace, DuplicateKeys duplicates) {
        this.relation = relation;
        this.index = index;
        this.workspace = workspace;
        this.duplicates = duplicates;
        parts = index.keyBatchParts();
        tidColumn = parts.size();
    }

    /// Creates the index's files, with every row that any snapshot may see. The caller's lock keeps writers out.
    public Report build(Transaction transaction) {
        long entries = 0;
        boolean omitted = false;
        for (Shard shard : relation.shards(COORDINATOR)) {
            Supplier<IndexBuildScan> scans = () -> shard.table().indexBuildScan(transaction, index.inputColumns());
            try (IndexBuildScan rows = scans.get();
                    var _ = transaction
                            .durability()
                            .waiveIf(relation.spec().isExpendable() && index.formulaInputs() == null)) {
                UnaryOperator<BatchSource> keys = scan -> new KeyScan(transaction, shard.table(), index, scan, 2);
                entries += fill(transaction, shard, keys.apply(rows), () -> keys.apply(scans.get()));
                omitted |= rows.omittedOldVersions();
            }
        }
        return new Report(entries, omitted);
    }

    /// Creates the index's files, with the rows that a snapshot sees, beside writers. Returns how many there were.
    public long buildFrom(Snapshot snapshot) {
        long entries = 0;
        for (Shard shard : relation.shards(COORDINATOR)) {
            try (BatchSource rows = scan(shard, snapshot)) {
                entries += fill(snapshot.transaction(), shard, rows, () -> scan(shard, snapshot));
            }
        }
        return entries;
    }

    /// Adds the entries that are missing for rows that a snapshot sees, beside writers who add their own.
    public void catchUp(Snapshot snapshot) {
        for (Shard shard : relation.shards(COORDINATOR)) {
            RowReader reader = shard.table().reader(List.of());
            BTreeWriter tree = shard.tree(index).writer(reader);
            try (BatchSource rows = scan(shard, snapshot)) {
                for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                    addMissing(snapshot.transaction(), batch, tree, reader);
                }
            }
        }
    }

    /// Fails unless the index lists each row that a snapshot sees under its key, and under no other.
    public void verify(Snapshot snapshot) {
        for (Shard shard : relation.shards(COORDINATOR)) {
            BTree tree = shard.tree(index);
            long unmatched = 0;
            try (BatchSource rows = scan(shard, snapshot)) {
                for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                    for (int row = 0; row < batch.size(); row++, unmatched--) {
                        long tid = batch.longs(tidColumn).get(row);
                        if (!tree.lists(key(batch, row), tid)) {
                            throw disagreement(
                                    tree,
                                    "has no entry for row (" + Integer.toUnsignedString(Tid.block(tid)) + ","
                                            + Tid.item(tid) + ")");
                        }
                    }
                }
            }
            RowReader reader = shard.table().reader(List.of());
            Batch found = shard.table().newBatch(List.of());
            BTreeCursor cursor = tree.cursor();
            for (cursor.start(new KeyRange(parts), false); cursor.next(); found.clear()) {
                unmatched += reader.appendVisible(cursor.tid(), snapshot, found) == Presence.PRESENT ? 1 : 0;
            }
            if (unmatched != 0) {
                throw disagreement(
                        tree, "has " + Math.abs(unmatched) + " entries too " + (unmatched > 0 ? "many" : "few"));
            }
        }
    }

    private SqlException disagreement(BTree tree, String complaint) {
        return new SqlException(
                        SqlState.INDEX_CORRUPTED,
                        "index \"" + index.name() + "\" in file \"" + tree.file() + "\" " + complaint)
                .hint("REINDEX it.");
    }

    private void addMissing(Transaction transaction, Batch batch, BTreeWriter tree, RowReader reader) {
        try (tree) {
            for (int row = 0; row < batch.size(); row++) {
                long tid = batch.longs(tidColumn).get(row);
                KeyUse use = index.mustBeUnique(batch, row) ? KeyUse.UNIQUE : KeyUse.SHARED;
                if (tree.insert(transaction, key(batch, row), tid, use)) {
                    continue;
                }
                tree.close();
                // The row may have been deleted or replaced since the snapshot, and its key rightly used again.
                if (awaitPresence(transaction, reader, tid) == Presence.PRESENT) {
                    throw duplicates.error(index, batch, row);
                }
                tree.insert(transaction, key(batch, row), tid, KeyUse.SHARED);
            }
        }
    }

    private static Presence awaitPresence(Transaction transaction, RowReader reader, long tid) {
        Presence presence;
        while ((presence = reader.probe(tid, transaction)) == Presence.IN_DOUBT) {
            transaction.waitFor(reader.blocker());
        }
        return presence;
    }

    private long fill(Transaction transaction, Shard shard, BatchSource rows, Supplier<? extends BatchSource> again) {
        try (Progress progress = new Progress(
                        transaction,
                        Progress.Work.INDEX_BUILD,
                        shard.table().spec().oid(),
                        index.oid(),
                        "building index: scanning table");
                BTreeBuilder builder = shard.tree(index).build(transaction, workspace)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                progress.addRows(batch.size());

                for (int row = 0; row < batch.size(); row++) {
                    boolean unique = index.mustBeUnique(batch, row) && isLive(batch, row);
                    builder.add(key(batch, row), batch.longs(tidColumn).get(row), unique);
                }
            }
            progress.enter("building index: loading tuples in tree");
            return builder.finish(tid -> describeDuplicate(again.get(), tid));
        }
    }

    /// Only a build scan has rows that are deleted, and a last vector that says which.
    private boolean isLive(Batch batch, int row) {
        return batch.width() == tidColumn + 1 || batch.longs(tidColumn + 1).getBoolean(row);
    }

    /// Not every key gives back its values, so the row is looked for again.
    private SqlException describeDuplicate(BatchSource rows, long tid) {
        try (rows) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    if (batch.longs(tidColumn).get(row) == tid) {
                        return duplicates.error(index, batch, row);
                    }
                }
            }
        }
        throw new IllegalStateException("a row vanished while \"" + index.name() + "\" was being built");
    }

    private BatchSource scan(Shard shard, Snapshot snapshot) {
        List<ScanColumn> columns = new ArrayList<>(index.inputColumns());
        columns.add(ScanColumn.Header.INDEX_TID);
        return new KeyScan(
                snapshot.transaction(), shard.table(), index, shard.table().scan(snapshot, columns), 1);
    }

    private Bytes key(Batch batch, int row) {
        key.clear();
        KeyColumn.write(parts, batch, row, key);
        return key.view();
    }
}
