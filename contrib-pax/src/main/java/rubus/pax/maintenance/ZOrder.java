package rubus.pax.maintenance;

import java.util.List;
import rubus.catalog.type.builtin.Types;
import rubus.storage.table.StoredColumn;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Computes rows' places on the Z-order curve: each column becomes 64 bits that sort as its values do, and those are
/// interleaved from the highest bit, the first column first. A string counts by its first 8 bytes, and NULL is lowest.
final class ZOrder {
    private final int[] columns;
    private final boolean[] isFloat;
    private final long[] bits;

    ZOrder(List<Integer> columns, List<StoredColumn> table) {
        this.columns = columns.stream().mapToInt(Integer::intValue).toArray();
        this.isFloat = new boolean[this.columns.length];
        this.bits = new long[this.columns.length];
        for (int i = 0; i < isFloat.length; i++) {
            ValueType type = table.get(this.columns[i]).type();
            isFloat[i] = type == Types.FLOAT4 || type == Types.FLOAT8;
        }
    }

    /// The number of words in a place.
    int words() {
        return columns.length;
    }

    /// Fills the vectors of `rows` from `firstWord` on with words that compare, as signed numbers, in curve order.
    void compute(Batch rows, int firstWord) {
        for (int word = 0; word < words(); word++) {
            rows.column(firstWord + word).reset(rows.size());
        }
        for (int row = 0; row < rows.size(); row++) {
            for (int i = 0; i < bits.length; i++) {
                bits[i] = orderedBits(rows.column(columns[i]), row, isFloat[i]);
            }
            int next = 0;
            for (int word = 0; word < words(); word++) {
                long value = 0;
                for (int bit = 0; bit < Long.SIZE; bit++) {
                    value = value << 1 | bits[next] >>> (Long.SIZE - 1);
                    bits[next] <<= 1;
                    next = next + 1 == bits.length ? 0 : next + 1;
                }
                rows.longs(firstWord + word).set(row, value ^ Long.MIN_VALUE);
            }
        }
    }

    private static long orderedBits(Vector values, int row, boolean isFloat) {
        if (values.isNull(row)) {
            return 0;
        }
        if (values instanceof BytesVector strings) {
            Bytes value = strings.get(row);
            long prefix = 0;
            for (int i = 0; i < Long.BYTES; i++) {
                prefix = prefix << Byte.SIZE | (i < value.length() ? Byte.toUnsignedLong(value.at(i)) : 0);
            }
            return prefix;
        }
        long value = ((LongVector) values).get(row);
        return isFloat && value < 0 ? ~value : value ^ Long.MIN_VALUE;
    }
}
