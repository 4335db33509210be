package rubus.executor.hash;

import java.util.List;
import java.util.stream.IntStream;
import rubus.storage.value.KeyColumn;
import rubus.storage.value.KeyForm;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Selection;

/// Numbers distinct keys from 0 in order of arrival. A key is a row of some columns, and NULL equals NULL.
///
/// Any number of threads may [#find] at once, each with a [Probe] of its own, while none adds.
public abstract sealed class KeyTable permits IntegerKeyTable, BytesKeyTable {
    /// The number of a key that the table does not hold.
    public static final int ABSENT = -1;

    static final int FIRST_CAPACITY = 16;
    static final long MIXER = 0x9E3779B97F4A7C15L;

    /// One caller's way into a table: the types of its key columns, and its scratch space.
    public static final class Probe {
        final List<KeyColumn> columns;
        final BytesBuilder key = new BytesBuilder();
        private int[] numbers = new int[1];

        /// The types need not be the table's own, but must share their key encodings.
        public Probe(List<? extends ValueType> types) {
            columns = IntStream.range(0, types.size())
                    .mapToObj(i -> KeyColumn.ascending(i, types.get(i)))
                    .toList();
        }

        /// A hash of a row's key for splitting rows into partitions; each `seed` gives an unrelated one.
        public int hash(Batch keys, int row, int seed) {
            return BytesKeyTable.hash(encode(keys, row), seed);
        }

        Bytes encode(Batch keys, int row) {
            key.clear();
            KeyColumn.write(columns, keys, row, key);
            return key.view();
        }

        private int[] numbers(int count) {
            if (numbers.length < count) {
                numbers = new int[Math.max(count, 2 * numbers.length)];
            }
            return numbers;
        }
    }

    public static KeyTable of(List<? extends ValueType> types) {
        return types.size() == 1 && types.getFirst().keyForm() == KeyForm.INTEGER
                ? new IntegerKeyTable()
                : new BytesKeyTable();
    }

    /// The number of each selected row's key, at the row's index; new keys get the next numbers, in row order.
    public final int[] add(Probe probe, Batch keys, Selection rows) {
        int[] numbers = probe.numbers(rows.bound());
        look(probe, keys, rows, numbers, true);
        return numbers;
    }

    /// Like [#add], but a new key is [#ABSENT].
    public final int[] find(Probe probe, Batch keys, Selection rows) {
        int[] numbers = probe.numbers(rows.bound());
        look(probe, keys, rows, numbers, false);
        return numbers;
    }

    public abstract int size();

    public abstract long retainedBytes();

    abstract void look(Probe probe, Batch keys, Selection rows, int[] numbers, boolean add);
}
