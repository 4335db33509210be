package rubus.storage.heap;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.table.StoredColumn;
import rubus.storage.value.StoredValues;
import rubus.storage.value.ValueType;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// What forming and decoding tuples needs to know about a table's columns, worked out once.
final class TupleLayout {
    private final StoredColumn[] columns;
    private final int[] lengths;
    private final int[] alignments;

    /// For each leading column of fixed length, and for the column after them, the end of the values before it.
    private final int[] fixedEnds;

    private final byte[] @Nullable [] missingValues;

    TupleLayout(List<StoredColumn> storedColumns) {
        columns = storedColumns.toArray(StoredColumn[]::new);
        lengths = storedColumns.stream()
                .mapToInt(column -> column.type().length())
                .toArray();
        alignments = storedColumns.stream()
                .mapToInt(column -> column.type().alignment())
                .toArray();
        int fixed = 0;
        while (fixed < columns.length && !varies(fixed)) {
            fixed++;
        }
        fixedEnds = new int[fixed + 1];
        for (int column = 0; column < fixed; column++) {
            fixedEnds[column + 1] = fixedOffset(column) + lengths[column];
        }
        missingValues = new byte[columns.length][];
        for (int column = 0; column < columns.length; column++) {
            Vector missing = columns[column].missingValue();
            if (missing != null && !missing.isNull(0) && !columns[column].dropped()) {
                BytesBuilder stored = new BytesBuilder();
                columns[column].write(missing, 0, stored, 0);
                missingValues[column] = stored.view().toArray();
            }
        }
    }

    int columnCount() {
        return columns.length;
    }

    List<StoredColumn> columns() {
        return List.of(columns);
    }

    StoredColumn column(int column) {
        return columns[column];
    }

    int length(int column) {
        return lengths[column];
    }

    int alignment(int column) {
        return alignments[column];
    }

    boolean varies(int column) {
        return lengths[column] == ValueType.VARIABLE_LENGTH;
    }

    /// How many leading columns have a fixed length, and so a fixed place in a tuple without NULLs.
    int fixedColumns() {
        return fixedEnds.length - 1;
    }

    /// Where one of the [#fixedColumns] begins, counted from the first value.
    int fixedOffset(int column) {
        return StoredValues.align(fixedEnds[column], alignments[column]);
    }

    /// Where the [#fixedColumns] end.
    int fixedEnd() {
        return fixedEnds[fixedColumns()];
    }

    /// The stored form of what a tuple that is older than the column holds there; null for NULL.
    byte @Nullable [] missingValue(int column) {
        return missingValues[column];
    }
}
