package rubus.executor.hash;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rubus.storage.value.KeyForm;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// A column of a key after the first. It turns the number of the columns before it into the number of those and this.
///
/// The columns before often determine this one, as a customer's key does the name. While they do, the number stays as
/// it is, and a row only has to be compared with the value that is kept for it. From the first exception on, the values
/// are numbered, and so are the pairs of numbers.
final class LaterColumn {
    private final ValueType type;
    private final ValueTable values;
    private final PairTable pairs = new PairTable();
    /// The only value for each number, or null once one has had two.
    private @Nullable Vector determined;

    private int determinedCount;

    LaterColumn(ValueType type) {
        this.type = type;
        this.values = ValueTable.of(type);
        this.determined = type.newVector();
    }

    /// Replaces `numbers[i]` for the `i`th selected row.
    ///
    /// @param scratch as long as `numbers`
    void look(ValueTable.Reader reader, Vector column, Selection rows, int[] numbers, int[] scratch, boolean add) {
        Vector known = determined;
        if (known != null && !add) {
            compare(reader, column, rows, numbers, known);
            for (int i = 0; i < rows.size(); i++) {
                numbers[i] |= (int) ((reader.longs[i] | -reader.longs[i]) >> (Long.SIZE - 1));
            }
        } else if (known == null || !addDetermined(reader, column, rows, numbers, known)) {
            numberedValues().look(reader, column, rows, scratch, add);
            pairs.look(numbers, scratch, values.size(), rows.size(), reader.longs, add);
        }
    }

    int size() {
        return determined != null ? determinedCount : pairs.size();
    }

    long retainedBytes() {
        return determined != null ? determined.retainedBytes() : values.retainedBytes() + pairs.retainedBytes();
    }

    /// The table of the column's own values, which counts as adding if it has yet to be filled.
    ValueTable numberedValues() {
        Vector known = determined;
        if (known == null) {
            return values;
        }
        determined = null;
        ValueTable.Reader reader = new ValueTable.Reader(type);
        Selection rows = new Selection();
        int[] seconds = new int[Math.min(determinedCount, Batch.MAX_ROWS)];
        reader.reserve(seconds.length);
        for (int first = 0; first < determinedCount; first += seconds.length) {
            rows.clear(seconds.length);
            for (int number = first; number < Math.min(determinedCount, first + seconds.length); number++) {
                rows.add(number);
            }
            values.look(reader, known, rows, seconds, true);
            pairs.look(rows.rows(), seconds, values.size(), rows.size(), reader.longs, true);
        }
        return values;
    }

    /// False, with nothing added, if some row differs from the value for its number.
    private boolean addDetermined(
            ValueTable.Reader reader, Vector column, Selection rows, int[] numbers, Vector known) {
        int[] listed = rows.rows();
        int[] firsts = reader.ints;
        int added = 0;
        for (int i = 0; i < rows.size(); i++) {
            firsts[added] = listed[i];
            added += numbers[i] == determinedCount + added ? 1 : 0;
        }
        known.reserve(determinedCount + added);
        known.copyRows(determinedCount, column, firsts, added);
        if (added < rows.size() && !compare(reader, column, rows, numbers, known)) {
            return false;
        }
        determinedCount += added;
        return true;
    }

    /// Sets the reader's `i`th long to 0 just if the `i`th selected row has the value for its number, and tells whether
    /// all have. Rows without a number may go either way.
    private boolean compare(ValueTable.Reader reader, Vector column, Selection rows, int[] numbers, Vector known) {
        int[] listed = rows.rows();
        long[] differences = reader.longs;
        long any = 0;
        if (type.keyForm() == KeyForm.INTEGER && column.isFlat() && !column.mayHaveNulls() && !known.mayHaveNulls()) {
            long[] given = ((LongVector) column).slots();
            long[] kept = ((LongVector) known).slots();
            for (int i = 0; i < rows.size(); i++) {
                differences[i] = given[listed[i]] ^ kept[Math.max(numbers[i], 0)];
                any |= differences[i];
            }
            return any == 0;
        }
        for (int i = 0; i < rows.size(); i++) {
            boolean equal = numbers[i] == KeyTable.ABSENT || isEqual(reader, column, listed[i], known, numbers[i]);
            differences[i] = equal ? 0 : 1;
            any |= differences[i];
        }
        return any == 0;
    }

    private boolean isEqual(ValueTable.Reader reader, Vector column, int row, Vector known, int number) {
        if (column.isNull(row) || known.isNull(number)) {
            return column.isNull(row) == known.isNull(number);
        }
        KeyForm form = type.keyForm();
        if (form == KeyForm.INTEGER) {
            return ((LongVector) column).get(row) == ((LongVector) known).get(number);
        }
        if (form == KeyForm.BYTES && reader.type.keyForm() == form) {
            return ((BytesVector) column).get(row).equals(((BytesVector) known).get(number));
        }
        if (column instanceof DecimalVector left
                && known instanceof DecimalVector right
                && left.isCompact()
                && right.isCompact()
                && left.scale(row) == right.scale(number)) {
            return left.unscaled(row) == right.unscaled(number);
        }
        int length = reader.encode(column, row).length();
        type.writeKey(known, number, reader.key);
        return Arrays.equals(reader.key.array(), 0, length, reader.key.array(), length, reader.key.length());
    }
}
