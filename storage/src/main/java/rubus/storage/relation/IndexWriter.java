package rubus.storage.relation;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.btree.BTree;
import rubus.storage.btree.BTreeWriter;
import rubus.storage.btree.BTreeWriter.KeyUse;
import rubus.storage.btree.PostponedEntries;
import rubus.storage.error.SqlException;
import rubus.storage.serializable.SerializableTransaction;
import rubus.storage.table.RowReader;
import rubus.storage.table.Table;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Selection;

/// Lists the new rows of one shard in one index.
final class IndexWriter {
    /// A command that has added this many entries is likely to add enough more for sorting them to pay.
    private static final int ENTRIES_BEFORE_POSTPONING = 256;

    private final IndexSpec index;
    private final Table table;
    private final DuplicateKeys duplicates;
    private final List<KeyColumn> parts;
    private final IndexKeys keys;
    private final RowReader reader;
    private final BTreeWriter tree;
    private final BytesBuilder key = new BytesBuilder();
    private final Batch fetched;
    private final Selection oneRow = new Selection();
    private final BTree target;
    private @Nullable PostponedEntries postponed;

    /// The command that last added an entry, and how many it has added.
    private long xid;

    private int command;
    private int added;

    IndexWriter(Shard shard, IndexSpec index, DuplicateKeys duplicates) {
        this.index = index;
        this.duplicates = duplicates;
        table = shard.table();
        parts = index.keyBatchParts();
        keys = new IndexKeys(table, index, 0);
        reader = table.reader(index.inputColumns());
        target = shard.tree(index);
        tree = target.writer(reader);
        fetched = table.newBatch(index.inputColumns());
    }

    /// Lists the selected rows before `end`. Stops at a row whose key is taken and returns it, or else returns `end`.
    int insertRows(Transaction transaction, Batch rows, Selection which, long[] tids, int end) {
        Selection listed = keys.compute(transaction, rows, which);
        try (tree) {
            for (int i = 0; i < listed.size() && listed.row(i) < end; i++) {
                int row = listed.row(i);
                if (!insert(transaction, row, tids[row], KeyUse.SHARED)) {
                    return row;
                }
            }
        }
        return end;
    }

    /// Lists rows that have moved. Their old entries are still there, so the keys are not checked.
    void insertMoved(Transaction transaction, Batch rows, long[] tids) {
        Selection listed = keys.compute(transaction, rows, Selection.firstRows(rows.size()));
        try (tree) {
            for (int i = 0; i < listed.size(); i++) {
                insertUnchecked(transaction, key(listed.row(i)), tids[listed.row(i)], KeyUse.SHARED);
            }
        }
    }

    /// The error for the row at which [#insertRows] stopped.
    SqlException duplicate(int row) {
        return duplicates.error(index, keys.batch(), row);
    }

    /// Lists the version that an update has just made.
    void insertVersion(Transaction transaction, long tid) {
        fetched.clear();
        reader.appendVersion(tid, fetched);
        insertWholeVersion(transaction, tid, keys.spread(fetched), 0);
    }

    /// The same, given the whole new row.
    void insertWholeVersion(Transaction transaction, long tid, Batch rows, int row) {
        oneRow.clear(1);
        oneRow.add(row);
        if (keys.compute(transaction, rows, oneRow).isEmpty()) {
            return;
        }
        boolean inserted;
        try (tree) {
            inserted = insert(transaction, row, tid, KeyUse.NEW_VERSION);
        }
        if (!inserted) {
            throw duplicate(row);
        }
    }

    private Bytes key(int row) {
        key.clear();
        KeyColumn.write(parts, keys.batch(), row, key);
        return key.view();
    }

    private boolean insert(Transaction transaction, int row, long tid, KeyUse ifNotUnique) {
        if (index.uniqueness() == IndexSpec.Uniqueness.NONE && transaction.serializable() == null) {
            insertUnchecked(transaction, key(row), tid, ifNotUnique);
            return true;
        }
        KeyUse use = !index.isDeferred() && index.mustBeUnique(keys.batch(), row) ? KeyUse.UNIQUE : ifNotUnique;
        boolean inserted = tree.insert(transaction, key(row), tid, use);
        // A duplicate is reported too: if the transaction had looked and found no such key, it should be retried.
        SerializableTransaction serializable = transaction.serializable();
        if (serializable != null) {
            serializable.insertKey(table.spec().oid(), index.oid(), key.view());
        }
        return inserted;
    }

    private void insertUnchecked(Transaction transaction, Bytes entryKey, long tid, KeyUse use) {
        if (postponed == null || !postponed.isOpenIn(transaction)) {
            if (xid != transaction.xid() || command != transaction.commandId()) {
                xid = transaction.xid();
                command = transaction.commandId();
                added = 0;
                postponed = null;
            }
            if (added++ < ENTRIES_BEFORE_POSTPONING) {
                tree.insert(transaction, entryKey, tid, use);
                return;
            }
            postponed = new PostponedEntries(target, tree, transaction);
        }
        postponed.add(entryKey, tid, use);
    }
}
