package rubus.storage.heap;

import java.util.List;
import rubus.storage.error.Cancellation;
import rubus.storage.sort.ExternalSorter;
import rubus.storage.sort.MemoryBudget;
import rubus.storage.sort.SortedEntries;
import rubus.storage.sort.Workspace;
import rubus.storage.table.RewriteOptions;
import rubus.storage.table.ScanColumn;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LittleEndian;

/// Puts whole tuples, headers included, into the order that CLUSTER asks for.
final class TupleSorter implements AutoCloseable {
    /// Takes the tuple that begins at `at`, and the address that it had.
    @FunctionalInterface
    interface Sink {
        void accept(byte[] bytes, int at, int length, long tid);
    }

    private final List<KeyColumn> order;
    private final TupleDecoder decoder;
    private final Batch keyValues;
    private final ExternalSorter sorter;
    private final BytesBuilder key = new BytesBuilder();

    /// The tuple and then its address.
    private final BytesBuilder payload = new BytesBuilder();

    TupleSorter(HeapTable table, RewriteOptions options, Cancellation cancellation) {
        order = options.order();
        List<ScanColumn> columns = order.stream()
                .<ScanColumn>map(part -> new ScanColumn.Value(part.column()))
                .toList();
        decoder = new TupleDecoder(table, columns, TupleDecoder.Use.INDEX_BUILD);
        keyValues = table.newBatch(columns);
        Workspace workspace = new Workspace(
                new MemoryBudget(options.memoryBytes()), table.engine().temporaryFiles(), cancellation);
        sorter = new ExternalSorter(workspace, ExternalSorter.NO_LIMIT);
    }

    void add(TupleCopies tuples) {
        for (int next = 0; next < tuples.count(); ) {
            keyValues.clear();
            decoder.decode(tuples, next, keyValues);
            for (int row = 0; row < keyValues.size(); row++, next++) {
                key.clear();
                for (int part = 0; part < order.size(); part++) {
                    order.get(part).write(keyValues.column(part), row, key);
                }
                payload.clear();
                payload.append(tuples.bytes(), tuples.start(next), tuples.length(next));
                int at = payload.extend(Long.BYTES);
                LittleEndian.setLong(payload.array(), at, tuples.tid(next));
                sorter.add(key.view(), payload.view());
            }
        }
    }

    void drain(Sink sink) {
        for (SortedEntries entries = sorter.finish(); entries.next(); ) {
            Bytes entry = entries.payload();
            sink.accept(
                    entry.array(),
                    entry.offset(),
                    entry.length() - Long.BYTES,
                    LittleEndian.getLong(entry.array(), entry.end() - Long.BYTES));
        }
    }

    @Override
    public void close() {
        sorter.close();
    }
}
