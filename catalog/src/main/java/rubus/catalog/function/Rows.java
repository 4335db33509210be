package rubus.catalog.function;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.Encoded;
import rubus.catalog.type.JavaValues;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Bytes;

/// Turns Java objects into batches, for functions and views that make their rows one at a time.
///
/// A row is a record, or an `Object[]`, with a value for each column. If there is only one column it may also be the
/// value itself. Values are whatever [JavaValues] knows.
public final class Rows implements BatchSource {
    private final List<DataType> columns;
    private final Iterator<?> rows;
    private final Batch batch;
    private @Nullable Class<?> recordClass;
    private List<Method> accessors = List.of();

    /// The rows are taken from the iterator as batches are asked for.
    public Rows(List<DataType> columns, Iterator<?> rows) {
        this.columns = columns;
        this.rows = rows;
        this.batch = Batch.of(columns.stream().map(DataType::representation).toList());
    }

    @Override
    public @Nullable Batch next() {
        batch.clear();
        while (batch.size() < Batch.MAX_ROWS && rows.hasNext()) {
            @Nullable Object[] values = values(rows.next());
            if (values.length != columns.size()) {
                throw new IllegalArgumentException(values.length + " values for the columns " + columns);
            }
            int row = batch.addRow();
            for (int i = 0; i < values.length; i++) {
                JavaValues.write(values[i], columns.get(i), batch.column(i), row);
            }
        }
        return batch.size() == 0 ? null : batch;
    }

    private @Nullable Object[] values(@Nullable Object row) {
        if (row instanceof Object[] values) {
            return values;
        }
        boolean isValue = row instanceof Bytes || row instanceof AnyValue || row instanceof Encoded;
        return row instanceof Record record && !isValue ? components(record) : new @Nullable Object[] {row};
    }

    private @Nullable Object[] components(Record record) {
        if (record.getClass() != recordClass) {
            recordClass = record.getClass();
            accessors = Stream.of(recordClass.getRecordComponents())
                    .map(RecordComponent::getAccessor)
                    .toList();
            accessors.forEach(accessor -> accessor.setAccessible(true));
        }
        @Nullable Object[] values = new Object[accessors.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = Reflection.call(accessors.get(i), record);
        }
        return values;
    }
}
