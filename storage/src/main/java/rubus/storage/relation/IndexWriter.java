package rubus.storage.relation;

import java.util.List;
import rubus.storage.btree.BTreeWriter;
import rubus.storage.btree.BTreeWriter.KeyUse;
import rubus.storage.error.SqlException;
import rubus.storage.serializable.SerializableTransaction;
import rubus.storage.table.RowReader;
import rubus.storage.table.Table;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Selection;

/// Lists the new rows of one shard in one index.
final class IndexWriter {
    private final IndexSpec index;
    private final Table table;
    private final DuplicateKeys duplicates;
    private final List<KeyColumn> parts;
    private final RowReader reader;
    private final BTreeWriter tree;
    private final BytesBuilder key = new BytesBuilder();
    /// A key batch that shows the vectors of the rows being inserted.
    private final Batch borrowedKeys;

    private final Batch fetchedKeys;

    IndexWriter(Shard shard, IndexSpec index, DuplicateKeys duplicates) {
        this.index = index;
        this.duplicates = duplicates;
        table = shard.table();
        parts = index.keyBatchParts();
        reader = table.reader(index.keyBatchColumns());
        tree = shard.tree(index).writer(reader);
        borrowedKeys = table.newBatch(index.keyBatchColumns());
        fetchedKeys = table.newBatch(index.keyBatchColumns());
    }

    /// Lists the selected rows before `end`. Stops at a row whose key is taken and returns it, or else returns `end`.
    int insertRows(Transaction transaction, Batch rows, Selection which, long[] tids, int end) {
        borrowKeys(rows);
        try (tree) {
            for (int i = 0; i < which.size() && which.row(i) < end; i++) {
                int row = which.row(i);
                if (!insert(transaction, borrowedKeys, row, tids[row], KeyUse.SHARED)) {
                    return row;
                }
            }
        }
        return end;
    }

    /// Lists rows that have moved. Their old entries are still there, so the keys are not checked.
    void insertMoved(Transaction transaction, Batch rows, long[] tids) {
        borrowKeys(rows);
        try (tree) {
            for (int row = 0; row < rows.size(); row++) {
                key.clear();
                KeyColumn.write(parts, borrowedKeys, row, key);
                tree.insert(transaction, key.view(), tids[row], KeyUse.SHARED);
            }
        }
    }

    /// The error for the row at which [#insertRows] stopped.
    SqlException duplicate(int row) {
        return duplicates.error(index, borrowedKeys, row);
    }

    /// Lists the version that an update has just made.
    void insertVersion(Transaction transaction, long tid) {
        fetchedKeys.clear();
        reader.appendVersion(tid, fetchedKeys);
        insertVersion(transaction, tid, fetchedKeys, 0);
    }

    /// The same, given the whole new row.
    void insertWholeVersion(Transaction transaction, long tid, Batch rows, int row) {
        borrowKeys(rows);
        insertVersion(transaction, tid, borrowedKeys, row);
    }

    private void insertVersion(Transaction transaction, long tid, Batch keys, int row) {
        boolean inserted;
        try (tree) {
            inserted = insert(transaction, keys, row, tid, KeyUse.NEW_VERSION);
        }
        if (!inserted) {
            throw duplicates.error(index, keys, row);
        }
    }

    private void borrowKeys(Batch rows) {
        for (int i = 0; i < parts.size(); i++) {
            borrowedKeys.setColumn(i, rows.column(index.keys().get(i).column()));
        }
    }

    private boolean insert(Transaction transaction, Batch keys, int row, long tid, KeyUse ifNotUnique) {
        key.clear();
        KeyColumn.write(parts, keys, row, key);
        KeyUse use = index.mustBeUnique(keys, row) ? KeyUse.UNIQUE : ifNotUnique;
        boolean inserted = tree.insert(transaction, key.view(), tid, use);
        // A duplicate is reported too: if the transaction had looked and found no such key, it should be retried.
        SerializableTransaction serializable = transaction.serializable();
        if (serializable != null) {
            serializable.insertKey(table.spec().oid(), index.oid(), key.view());
        }
        return inserted;
    }
}
