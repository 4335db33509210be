package rubus.catalog.system;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import rubus.catalog.type.DataType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// Generated rows in the form that a scan gives, for any number of readers.
record KeptRows(List<Batch> batches) {
    /// Reads a source to its end.
    static KeptRows of(List<DataType> columns, BatchSource source) {
        List<Batch> all = new ArrayList<>();
        try (source) {
            for (Batch batch = source.next(); batch != null; batch = source.next()) {
                all.add(Batch.of(columns.stream().map(DataType::representation).toList()));
                all.getLast().appendAll(batch);
            }
        }
        return new KeptRows(all);
    }

    BatchSource open() {
        Iterator<Batch> left = batches.iterator();
        return () -> left.hasNext() ? left.next() : null;
    }
}
