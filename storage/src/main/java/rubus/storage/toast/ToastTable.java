package rubus.storage.toast;

import static rubus.storage.error.SqlState.DATA_CORRUPTED;

import java.util.List;
import java.util.stream.Stream;
import rubus.storage.btree.BTree;
import rubus.storage.btree.BTreeCursor;
import rubus.storage.btree.BTreeWriter;
import rubus.storage.btree.KeyRange;
import rubus.storage.error.SqlException;
import rubus.storage.table.RowReader;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.Table;
import rubus.storage.table.TableWriter;
import rubus.storage.table.ToastStore;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;

/// A TOAST table: rows of `(chunk_id oid, chunk_seq int4, chunk_data bytea)`, indexed by the first two.
///
/// A value's id is not used again while the index has an entry for it, and chunks are never updated. So the entries
/// with an id are exactly that value's chunks, and are read without asking who may see them.
public final class ToastTable implements ToastStore {
    /// Four rows with a chunk of this length fill a page.
    public static final int CHUNK_BYTES = 8140;

    private static final int ID = 0;
    private static final int SEQUENCE = 1;
    private static final int DATA = 2;
    private static final int CHUNKS_IN_A_BATCH = 64;

    private final Table chunks;
    private final BTree index;
    private final List<KeyColumn> keyColumns;

    public ToastTable(Table chunks, BTree index) {
        this.chunks = chunks;
        this.index = index;
        keyColumns = Stream.of(ID, SEQUENCE)
                .map(column -> KeyColumn.ascending(
                        column, chunks.spec().columns().get(column).type()))
                .toList();
    }

    @Override
    public int oid() {
        return chunks.spec().oid();
    }

    @Override
    public int save(Transaction transaction, Bytes value) {
        int valueId = transaction.manager().nextOid();
        while (entriesOf(valueId).next()) {
            valueId = transaction.manager().nextOid();
        }
        TableWriter rows = chunks.writer();
        BTreeWriter entries = index.writer(chunks.reader(List.of()));
        Batch batch = new Batch(new LongVector(), new LongVector(), new BytesVector());
        long[] tids = new long[CHUNKS_IN_A_BATCH];
        BytesBuilder key = new BytesBuilder();
        for (int offset = 0; offset < value.length(); batch.clear()) {
            transaction.cancellation().check();
            for (; offset < value.length() && batch.size() < CHUNKS_IN_A_BATCH; offset += CHUNK_BYTES) {
                int row = batch.addRow();
                batch.longs(ID).set(row, Integer.toUnsignedLong(valueId));
                batch.longs(SEQUENCE).set(row, offset / CHUNK_BYTES);
                batch.bytes(DATA).refer(row, value.slice(offset, Math.min(value.length(), offset + CHUNK_BYTES)));
            }
            rows.insert(transaction, batch, Selection.firstRows(batch.size()), tids);
            try (entries) {
                for (int row = 0; row < batch.size(); row++) {
                    key.clear();
                    KeyColumn.write(keyColumns, batch, row, key);
                    entries.insert(transaction, key.view(), tids[row], BTreeWriter.KeyUse.SHARED);
                }
            }
        }
        return valueId;
    }

    @Override
    public boolean read(int valueId, byte[] into, int offset) {
        List<ScanColumn> columns = Stream.of(ID, SEQUENCE, DATA)
                .<ScanColumn>map(ScanColumn.Value::new)
                .toList();
        RowReader reader = chunks.reader(columns);
        Batch chunk = chunks.newBatch(columns);
        BTreeCursor entries = entriesOf(valueId);
        for (int sequence = 0, at = offset; at < into.length; sequence++, at += CHUNK_BYTES) {
            chunk.clear();
            if (!entries.next()
                    || !reader.appendVersion(entries.tid(), chunk)
                    || (int) chunk.longs(ID).get(0) != valueId
                    || chunk.longs(SEQUENCE).get(0) != sequence) {
                return false;
            }
            Bytes data = chunk.bytes(DATA).get(0);
            if (data.length() != Math.min(CHUNK_BYTES, into.length - at)) {
                throw new SqlException(
                        DATA_CORRUPTED,
                        "unexpected chunk size " + data.length() + " in chunk " + sequence + " for toast value "
                                + Integer.toUnsignedString(valueId) + " in "
                                + chunks.spec().name());
            }
            System.arraycopy(data.array(), data.offset(), into, at, data.length());
        }
        return true;
    }

    @Override
    public void delete(Transaction transaction, int valueId) {
        TableWriter rows = chunks.writer();
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            for (BTreeCursor entries = entriesOf(valueId); entries.next(); ) {
                rows.delete(transaction, entries.tid(), snapshot);
            }
        }
    }

    private BTreeCursor entriesOf(int valueId) {
        LongVector id = new LongVector();
        id.set(0, Integer.toUnsignedLong(valueId));
        BTreeCursor cursor = index.cursor();
        cursor.start(new KeyRange(keyColumns).equalTo(id, 0), false);
        return cursor;
    }
}
