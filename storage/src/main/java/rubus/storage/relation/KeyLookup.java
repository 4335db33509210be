package rubus.storage.relation;

import java.util.List;
import rubus.storage.btree.BTreeCursor;
import rubus.storage.btree.KeyRange;
import rubus.storage.file.RelationFile;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.RowReader;
import rubus.storage.table.RowReader.Presence;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.TableWriter;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Vector;

/// Finds rows by a unique key of plain columns, on whichever segment they belong. It belongs to one thread.
///
/// A key is a row of a batch in the table's column order, of which only the key's vectors are read. Addresses name
/// their segment.
public final class KeyLookup {
    private record Part(Shard shard, IndexScan scan, BTreeCursor cursor, RowReader reader, TableWriter writer) {}

    private final StoredRelation relation;
    private final IndexSpec index;
    private final KeyRange range;
    private final Batch keyBatch;
    private final List<Part> parts;

    public KeyLookup(StoredRelation relation, IndexSpec index) {
        this.relation = relation;
        this.index = index;
        range = new KeyRange(index.keys());
        keyBatch = new Batch(new Vector[index.keys().size()]);
        parts = relation.shardsToRead(RelationFile.COORDINATOR).stream()
                .map(shard -> new Part(
                        shard,
                        new IndexScan(shard, index, List.of(ScanColumn.Header.CTID)),
                        shard.tree(index).cursor(),
                        shard.table().reader(List.of()),
                        shard.table().writer()))
                .toList();
    }

    /// The address of the version with this key that a snapshot sees, or [Tid#NONE].
    public long find(Snapshot snapshot, Batch keys, int row) {
        Part part = aim(keys, row);
        try (IndexScan scan = part.scan) {
            scan.start(snapshot, range, false);
            Batch found = scan.next();
            return found == null ? Tid.NONE : Tid.onSegment(found.longs(0).get(0), part.shard.segment());
        }
    }

    /// Locks a row that [#find] has led to, so that it keeps its key until the transaction ends.
    public WriteOutcome hold(Snapshot snapshot, long address) {
        return parts.get(Tid.segment(address))
                .writer
                .lock(
                        snapshot.transaction(),
                        Tid.withoutSegment(address),
                        snapshot,
                        RowLockMode.KEY_SHARE,
                        WaitPolicy.WAIT,
                        false);
    }

    /// Whether several rows have the key, counting all that has committed and all that the transaction has done.
    ///
    /// @param wait whether to wait for the outcome of others' changes, or else to count a row that is in doubt
    public boolean isRepeated(Transaction transaction, Batch keys, int row, boolean wait) {
        Part part = aim(keys, row);
        if (range.isEmpty()) {
            return false;
        }
        int rows = 0;
        part.cursor.start(range, false);
        while (rows < 2 && part.cursor.next()) {
            Presence presence = part.reader.probe(part.cursor.tid(), transaction);
            if (presence == Presence.IN_DOUBT && wait) {
                // The other transaction may leave a new version, under an entry that the cursor has passed.
                transaction.waitFor(part.reader.blocker());
                part.cursor.start(range, false);
                rows = 0;
            } else if (presence == Presence.PRESENT || presence == Presence.IN_DOUBT) {
                rows++;
            }
        }
        return rows > 1;
    }

    private Part aim(Batch keys, int row) {
        for (int i = 0; i < keyBatch.width(); i++) {
            keyBatch.setColumn(i, keys.column(index.keys().get(i).column()));
        }
        index.aim(range, keyBatch, row);
        return parts.get(parts.size() == 1 ? 0 : relation.segmentOf(keys, row));
    }
}
