package rubus.executor.hash;

import org.jspecify.annotations.Nullable;
import rubus.catalog.type.number.FloatType;
import rubus.storage.value.KeyForm;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Selection;
import rubus.storage.vector.SlotMemo;
import rubus.storage.vector.Vector;

/// Numbers the distinct values of one column from 0 in order of arrival. NULL is a value like any other.
sealed interface ValueTable permits NumberValues, StringValues {
    /// One caller's way to one column of a table: the column's type, and scratch space.
    final class Reader {
        final ValueType type;
        final BytesBuilder key = new BytesBuilder();
        final SlotMemo memo = new SlotMemo();
        final Selection listed = new Selection();
        long[] longs = new long[0];
        int[] ints = new int[0];
        /// Names the table that the memo is of, and how large it was, without keeping it alive.
        @Nullable
        Object memoTable;

        int memoSize;

        Reader(ValueType type) {
            this.type = type;
        }

        void reserve(int count) {
            if (ints.length < count) {
                ints = new int[Math.max(count, 2 * ints.length)];
                longs = new long[ints.length];
            }
        }

        /// The value's key as its type writes it, valid until the next call.
        Bytes encode(Vector values, int row) {
            key.clear();
            type.writeKey(values, row, key);
            return key.view();
        }
    }

    static ValueTable of(ValueType type) {
        return type.keyForm() == KeyForm.INTEGER
                        || type.representation() == Representation.DECIMAL
                        || type instanceof FloatType
                ? new NumberValues(type)
                : new StringValues();
    }

    /// Sets `numbers[i]` for the `i`th selected row; to [KeyTable#ABSENT] if its value is new and is not to be added.
    void look(Reader reader, Vector values, Selection rows, int[] numbers, boolean add);

    int size();

    long retainedBytes();
}
