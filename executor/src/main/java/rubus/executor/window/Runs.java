package rubus.executor.window;

import java.util.List;
import rubus.catalog.type.DataType;
import rubus.storage.sort.RowPages;
import rubus.storage.sort.RowPages.Page;
import rubus.storage.value.KeyForm;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// The partitions or the peer groups: runs of rows with equal keys. Each row is stored with the number of its run.
final class Runs {
    private final RowPages pages;
    private final int column;
    private final int firstKey;
    private final List<DataType> keyTypes;
    private final Batch lastKeys;
    private final LongVector numbers = new LongVector();
    private long count;
    private long lastStart;

    /// For each row of the current page, where its run starts and ends.
    long[] starts = new long[0];
    long[] ends = new long[0];

    private long currentNumber;
    private long currentStart;
    private long endBeyondPage;

    /// The pages hold the numbers in `column`. The keys that matter are those from `firstKey` on.
    Runs(RowPages pages, int column, int firstKey, List<DataType> keyTypes) {
        this.pages = pages;
        this.column = column;
        this.firstKey = firstKey;
        this.keyTypes = keyTypes;
        this.lastKeys = Batch.of(keyTypes.stream().map(DataType::representation).toList());
    }

    int column() {
        return column;
    }

    /// Where the last run so far starts, which is the only one that may still grow.
    long lastStart() {
        return lastStart;
    }

    /// Numbers the rows that are about to be stored.
    ///
    /// @param changes marks the rows that are known to start a run, and gains those whose keys say so
    LongVector number(Batch keys, boolean[] changes) {
        int size = keys.size();
        changes[0] |= pages.size() == 0;
        for (int key = 0; key < keyTypes.size(); key++) {
            Vector values = keys.column(firstKey + key);
            markChanges(keyTypes.get(key), values, size, changes);
            changes[0] = changes[0] || differ(keyTypes.get(key), lastKeys.column(key), 0, values, 0);
            lastKeys.column(key).reset(1);
            lastKeys.column(key).copy(0, values, size - 1);
        }
        numbers.reset(size);
        for (int row = 0; row < size; row++) {
            if (changes[row]) {
                count++;
                lastStart = pages.size() + row;
            }
            numbers.set(row, count);
        }
        return numbers;
    }

    /// Makes the next page the current one. Unless all its runs have been stored, [#ends] means nothing.
    void turnTo(Page page) {
        int size = page.rows().size();
        if (starts.length < size) {
            starts = new long[size];
            ends = new long[size];
        }
        long[] runs = page.rows().longs(column).slots();
        for (int row = 0; row < size; row++) {
            if (runs[row] != currentNumber) {
                currentNumber = runs[row];
                currentStart = page.first() + row;
            }
            starts[row] = currentStart;
        }
        if (endBeyondPage < page.end()) {
            endBeyondPage = endOfCurrentRun(page.end());
        }
        ends[size - 1] = endBeyondPage;
        for (int row = size - 2; row >= 0; row--) {
            ends[row] = runs[row] == runs[row + 1] ? ends[row + 1] : starts[row + 1];
        }
    }

    private long endOfCurrentRun(long from) {
        if (currentNumber == count) {
            return pages.size();
        }
        RowCursor cursor = new RowCursor(pages);
        for (long row = from; ; row++) {
            int place = cursor.seek(row);
            if (cursor.rows().longs(column).get(place) != currentNumber) {
                return row;
            }
        }
    }

    private static void markChanges(DataType type, Vector values, int size, boolean[] changes) {
        if (type.keyForm() == KeyForm.INTEGER && values.isFlat() && !values.mayHaveNulls()) {
            long[] slots = ((LongVector) values).slots();
            for (int row = 1; row < size; row++) {
                changes[row] |= slots[row] != slots[row - 1];
            }
        } else {
            for (int row = 1; row < size; row++) {
                changes[row] = changes[row] || differ(type, values, row - 1, values, row);
            }
        }
    }

    private static boolean differ(DataType type, Vector left, int leftRow, Vector right, int rightRow) {
        return (left.isNull(leftRow) || right.isNull(rightRow))
                ? left.isNull(leftRow) != right.isNull(rightRow)
                : type.compare(left, leftRow, right, rightRow) != 0;
    }
}
