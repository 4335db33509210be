package rubus.executor.routine.frame;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.RowField;
import rubus.executor.session.statement.OutputColumn;
import rubus.storage.vector.Batch;

/// Stores rows: in the fields of one record variable, or column by column in other places. Surplus columns are dropped,
/// and surplus places become NULL.
public final class RowReceiver {
    private final List<? extends Place> places;
    private final @Nullable RecordCell record;

    /// The columns that the record last took, and its shape for them.
    private List<OutputColumn> known = List.of();

    private RecordCell.@Nullable Shape shape;

    public RowReceiver(List<? extends Place> places) {
        this.places = places;
        this.record = places.size() == 1 && places.getFirst() instanceof RecordCell only ? only : null;
    }

    public static Batch newBatch(List<OutputColumn> columns) {
        return Batch.of(columns.stream()
                .map(column -> column.type().type().representation())
                .toList());
    }

    /// Stores a row, or NULLs if there is no batch.
    public void store(List<OutputColumn> columns, @Nullable Batch rows, int row) {
        if (record == null) {
            for (int i = 0; i < places.size(); i++) {
                store(columns, rows, row, i, places.get(i));
            }
            return;
        }
        if (shape == null || !OutputColumn.lookAlike(known, columns)) {
            shape = record.shapeFor(columns.stream()
                    .map(column -> new RowField(column.name(), column.type()))
                    .toList());
        }
        known = columns;
        for (int i = 0; i < shape.fields().size(); i++) {
            store(columns, rows, row, i, shape.cell(i));
        }
        record.become(shape);
    }

    private static void store(List<OutputColumn> columns, @Nullable Batch rows, int row, int column, Place place) {
        if (rows == null || column >= columns.size()) {
            place.assignNull();
        } else {
            place.assign(columns.get(column).type(), rows.column(column), row);
        }
    }
}
