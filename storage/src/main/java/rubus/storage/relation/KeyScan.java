package rubus.storage.relation;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.storage.table.Table;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Selection;

/// Turns a scan of an index's inputs into key batches of the rows that the index lists. The scan's further vectors
/// follow the key's parts.
final class KeyScan implements BatchSource {
    private final Transaction transaction;
    private final BatchSource rows;
    private final IndexKeys keys;
    private final int extra;
    private final Selection all = new Selection();
    private @Nullable Batch listedOnly;

    /// @param extra how many vectors the scan gives after the inputs
    KeyScan(Transaction transaction, Table table, IndexSpec index, BatchSource rows, int extra) {
        this.transaction = transaction;
        this.rows = rows;
        this.extra = extra;
        keys = new IndexKeys(table, index, extra);
    }

    @Override
    public @Nullable Batch next() {
        for (Batch read = rows.next(); read != null; read = rows.next()) {
            transaction.cancellation().check();
            all.selectFirst(read.size());
            Selection listed = keys.compute(transaction, keys.spread(read), all);
            if (!listed.isEmpty()) {
                Batch batch = keys.batch();
                for (int i = 1; i <= extra; i++) {
                    batch.setColumn(batch.width() - i, read.column(read.width() - i));
                }
                batch.setSize(read.size());
                return listed.size() == read.size() ? batch : gather(batch, listed);
            }
        }
        return null;
    }

    @Override
    public void close() {
        rows.close();
    }

    private Batch gather(Batch batch, Selection listed) {
        if (listedOnly == null) {
            listedOnly = Batch.of(IntStream.range(0, batch.width())
                    .mapToObj(i -> batch.column(i).representation())
                    .toList());
        }
        listedOnly.gather(batch, listed.rows(), listed.size());
        return listedOnly;
    }
}
