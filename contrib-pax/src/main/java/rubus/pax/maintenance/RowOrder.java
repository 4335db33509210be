package rubus.pax.maintenance;

import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import rubus.catalog.type.builtin.Types;
import rubus.pax.store.Store;
import rubus.storage.sort.BatchSorter;
import rubus.storage.sort.ExternalSorter;
import rubus.storage.sort.Workspace;
import rubus.storage.table.StoredColumn;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Representation;

/// The order in which a [FileCopy] writes rows.
sealed interface RowOrder {
    RowOrder AS_STORED = new ByKeys(List.of());

    /// That of the table's `cluster_columns`.
    static RowOrder clusterOrderOf(Store store) {
        List<Integer> columns = store.options().clusterColumns();
        List<StoredColumn> table = store.spec().columns();
        return switch (store.options().clusterType()) {
            case LEXICAL ->
                new ByKeys(columns.stream()
                        .map(column ->
                                KeyColumn.ascending(column, table.get(column).type()))
                        .toList());
            case ZORDER -> columns.isEmpty() ? AS_STORED : new ByCurve(new ZOrder(columns, table));
        };
    }

    /// The rows in this order. The caller closes the result.
    BatchSource sort(BatchSource rows, List<Representation> columns, Workspace workspace);

    /// With no keys, the rows stay as they come.
    record ByKeys(List<KeyColumn> keys) implements RowOrder {
        @Override
        public BatchSource sort(BatchSource rows, List<Representation> columns, Workspace workspace) {
            return keys.isEmpty()
                    ? rows
                    : fill(new BatchSorter(columns, keys, workspace, ExternalSorter.NO_LIMIT), rows, batch -> batch);
        }
    }

    record ByCurve(ZOrder curve) implements RowOrder {
        @Override
        public BatchSource sort(BatchSource rows, List<Representation> columns, Workspace workspace) {
            int width = columns.size();
            List<KeyColumn> keys = IntStream.range(width, width + curve.words())
                    .mapToObj(column -> KeyColumn.ascending(column, Types.INT8))
                    .toList();
            Batch keyed = Batch.of(Collections.nCopies(width + curve.words(), Representation.LONG));
            return fill(new BatchSorter(columns, keys, workspace, ExternalSorter.NO_LIMIT), rows, batch -> {
                for (int column = 0; column < width; column++) {
                    keyed.setColumn(column, batch.column(column));
                }
                keyed.setSize(batch.size());
                curve.compute(keyed, width);
                return keyed;
            });
        }
    }

    private static BatchSource fill(BatchSorter sorter, BatchSource rows, UnaryOperator<Batch> withKeys) {
        try {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                sorter.add(withKeys.apply(batch));
            }
            return sorter;
        } catch (RuntimeException e) {
            sorter.close();
            throw e;
        }
    }
}
