package rubus.storage.relation;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.table.TableWriter;
import rubus.storage.table.UpdateColumns;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// Writes to one shard, and keeps its indexes up. Addresses name no segment.
final class ShardWriter {
    /// A row of a batch that an index refused.
    record Refusal(int row, SqlException error) {}

    private final TableWriter table;
    private final IndexWriter[] indexes;
    private final boolean getsWholeRows;

    ShardWriter(Shard shard, List<IndexSpec> maintained, DuplicateKeys duplicates) {
        table = shard.table().writer();
        getsWholeRows = shard.table().updateNeedsWholeRow();
        indexes = maintained.stream()
                .map(index -> new IndexWriter(shard, index, duplicates))
                .toArray(IndexWriter[]::new);
    }

    /// For whatever leaves the indexes alone.
    TableWriter table() {
        return table;
    }

    /// Inserts the selected rows, and returns the first that repeats a key, if that is before `end`. The transaction
    /// must then fail, since the indexes are incomplete.
    @Nullable
    Refusal insert(Transaction transaction, Batch rows, Selection which, long[] tids, boolean frozen, int end) {
        if (frozen) {
            table.insertFrozen(transaction, rows, which, tids);
        } else {
            table.insert(transaction, rows, which, tids);
        }
        Refusal first = null;
        for (IndexWriter index : indexes) {
            int limit = first == null ? end : first.row;
            int stop = index.insertRows(transaction, rows, which, tids, limit);
            if (stop < limit) {
                first = new Refusal(stop, index.duplicate(stop));
            }
        }
        return first;
    }

    WriteOutcome update(
            Transaction transaction, long tid, Snapshot snapshot, Batch newRows, int row, UpdateColumns columns) {
        WriteOutcome outcome = table.update(transaction, tid, snapshot, newRows, row, columns);
        if (outcome == WriteOutcome.DONE && table.needsIndexEntries()) {
            for (IndexWriter index : indexes) {
                if (getsWholeRows) {
                    index.insertWholeVersion(transaction, table.tid(), newRows, row);
                } else {
                    index.insertVersion(transaction, table.tid());
                }
            }
        }
        return outcome;
    }
}
