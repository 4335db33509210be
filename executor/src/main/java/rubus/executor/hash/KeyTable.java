package rubus.executor.hash;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.value.KeyForm;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Numbers distinct keys from 0 in order of arrival. A key is a row of some columns, and NULL equals NULL.
///
/// Each column numbers its own values. The first two numbers are then numbered as a pair, that number is paired with
/// the third column's, and so on. So no key is ever assembled, and a column with a dictionary or with dense values
/// costs an array access for each row. A column that the earlier ones determine is not numbered: see [LaterColumn].
///
/// Any number of threads may [#find] at once, each with a [Probe] of its own, while none adds.
public final class KeyTable {
    /// The number of a key that the table does not hold.
    public static final int ABSENT = -1;

    private final @Nullable ValueTable first;
    private final LaterColumn[] later;
    /// Without columns there is only one key.
    private boolean hasEmptyKey;

    /// One caller's way into a table: the types of its key columns, and its scratch space.
    public static final class Probe {
        private final ValueTable.Reader[] readers;
        private int[] numbers = new int[1];
        private int[] columnNumbers = new int[1];

        /// The types need not be the table's own, but must share their key encodings.
        public Probe(List<? extends ValueType> types) {
            readers = types.stream().map(ValueTable.Reader::new).toArray(ValueTable.Reader[]::new);
        }

        /// A hash of the `i`th selected row's key at `i`, for splitting rows into partitions. Each `seed`
        /// gives unrelated ones.
        public int[] hash(Batch keys, Selection rows, int seed) {
            int[] hashes = new int[rows.size()];
            Arrays.fill(hashes, seed);
            for (int column = 0; column < readers.length; column++) {
                ValueTable.Reader reader = readers[column];
                Vector values = keys.column(column);
                boolean integers = reader.type.keyForm() == KeyForm.INTEGER;
                for (int i = 0; i < hashes.length; i++) {
                    int row = rows.row(i);
                    if (values.isNull(row)) {
                        hashes[i] = Hashing.ofLong(0, hashes[i]);
                    } else if (integers) {
                        hashes[i] = Hashing.ofLong(((LongVector) values).get(row), hashes[i]);
                    } else {
                        hashes[i] = reader.encode(values, row).hash(hashes[i]);
                    }
                }
            }
            return hashes;
        }

        /// Lets go of what it remembers about the last table and its input.
        public void forget() {
            for (ValueTable.Reader reader : readers) {
                reader.memo.forget();
            }
        }

        private void reserve(int count) {
            if (numbers.length < count) {
                numbers = new int[Math.max(count, 2 * numbers.length)];
                columnNumbers = new int[numbers.length];
            }
        }
    }

    private KeyTable(List<? extends ValueType> types) {
        first = types.isEmpty() ? null : ValueTable.of(types.getFirst());
        later = types.stream().skip(1).map(LaterColumn::new).toArray(LaterColumn[]::new);
    }

    public static KeyTable of(List<? extends ValueType> types) {
        return new KeyTable(types);
    }

    /// The number of each selected row's key, at the row's index; new keys get the next numbers, in row order.
    public int[] add(Probe probe, Batch keys, Selection rows) {
        hasEmptyKey |= !rows.isEmpty();
        return look(probe, keys, rows, true);
    }

    /// Like [#add], but a new key is [#ABSENT].
    public int[] find(Probe probe, Batch keys, Selection rows) {
        return look(probe, keys, rows, false);
    }

    /// Selects the rows that brought the `count` keys from number `first` on, given what [#add] returned.
    public static void selectFirsts(int[] numbers, Selection rows, int first, int count, Selection firsts) {
        int[] listed = rows.rows();
        int[] found = firsts.listFor(count);
        for (int i = 0, next = 0; next < count; i++) {
            found[next] = listed[i];
            next += numbers[listed[i]] == first + next ? 1 : 0;
        }
        firsts.setSize(count);
    }

    public int size() {
        if (first == null) {
            return hasEmptyKey ? 1 : 0;
        }
        return later.length == 0 ? first.size() : later[later.length - 1].size();
    }

    public long retainedBytes() {
        long bytes = first == null ? 0 : first.retainedBytes();
        for (LaterColumn column : later) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }

    /// A summary of the values that a column has now, or null unless they are integers. This counts as adding.
    public @Nullable KeyFilter filterOf(int column) {
        ValueTable values = column == 0 ? first : later[column - 1].numberedValues();
        LongTable integers = values instanceof NumberValues numbers ? numbers.integers() : null;
        return integers == null ? null : new KeyFilter(integers);
    }

    private int[] look(Probe probe, Batch keys, Selection rows, boolean add) {
        probe.reserve(rows.bound());
        int[] numbers = probe.numbers;
        if (first == null) {
            Arrays.fill(numbers, 0, rows.bound(), size() - 1);
            return numbers;
        }
        for (int column = 0; column <= later.length; column++) {
            ValueTable.Reader reader = probe.readers[column];
            reader.reserve(rows.size());
            if (column == 0) {
                first.look(reader, keys.column(column), rows, numbers, add);
            } else {
                later[column - 1].look(reader, keys.column(column), rows, numbers, probe.columnNumbers, add);
            }
        }
        for (int i = rows.isDense() ? -1 : rows.size() - 1; i >= 0; i--) {
            numbers[rows.row(i)] = numbers[i];
        }
        return numbers;
    }
}
