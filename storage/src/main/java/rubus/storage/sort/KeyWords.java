package rubus.storage.sort;

import org.jspecify.annotations.Nullable;
import rubus.storage.value.KeyColumn;
import rubus.storage.value.KeyForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// One key column's values as sequences of unsigned 64-bit words, which order as the values do.
final class KeyWords {
    /// A string's word is this many of its bytes, then how many were left, counting up to one more.
    private static final int BYTES_PER_WORD = Long.BYTES - 1;

    private final KeyColumn key;
    private final Vector values;
    /// The values as longs, or else as strings.
    private final long @Nullable [] longs;

    private final BytesVector strings;

    /// @param values a flat vector
    KeyWords(KeyColumn key, Vector values, int count) {
        this.key = key;
        this.values = values;
        longs = longsOf(key, values);
        strings = longs == null && key.type().keyForm() == KeyForm.BYTES ? (BytesVector) values : new BytesVector();
        if (longs == null && strings != values) {
            BytesBuilder encoded = new BytesBuilder();
            strings.reset(count);
            for (int row = 0; row < count; row++) {
                if (!values.isNull(row)) {
                    encoded.clear();
                    key.type().writeKey(values, row, encoded);
                    strings.set(row, encoded.view());
                }
            }
        }
    }

    /// The slots of a vector, if it is flat and they are in the order of its values.
    static long @Nullable [] longsOf(KeyColumn key, Vector values) {
        return switch (values) {
            case LongVector integers
            when values.isFlat() && key.type().keyForm() == KeyForm.INTEGER -> integers.slots();
            case DecimalVector decimals when values.isFlat() && decimals.isUniform() -> decimals.slots();
            default -> null;
        };
    }

    /// The number of the first word. If there may be NULLs, word −1 tells them from the rest.
    int firstWord() {
        return values.mayHaveNulls() ? -1 : 0;
    }

    /// Sets `words[i]` to the `number`th word of row `rows[i]`.
    void read(int number, int[] rows, long[] words, int from, int to) {
        long flip = key.descending() ? -1 : 0;
        if (number < 0) {
            for (int i = from; i < to; i++) {
                words[i] = values.isNull(rows[i]) == key.nullsFirst() ? 0 : 1;
            }
        } else if (longs != null) {
            for (int i = from; i < to; i++) {
                words[i] = longs[rows[i]] ^ Long.MIN_VALUE ^ flip;
            }
        } else {
            for (int i = from; i < to; i++) {
                Bytes value = strings.get(rows[i]);
                int left = Math.min(value.length() - number * BYTES_PER_WORD, Long.BYTES);
                words[i] = ((SortedEntries.word(value, number * BYTES_PER_WORD) & ~0xFFL) | left) ^ flip;
            }
        }
    }

    /// Whether a row, and so any whose words have been the same, has a word after the `number`th.
    boolean goesOn(int number, int row) {
        return number < 0 ? !values.isNull(row) : longs == null && strings.length(row) > (number + 1) * BYTES_PER_WORD;
    }
}
