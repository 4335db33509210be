package rubus.storage.filter;

import org.jspecify.annotations.Nullable;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// The least and the greatest of some values, in the order in which SQL sorts them: NaN is above infinity.
public record Range(Vector minimum, Vector maximum) {
    /// The range of one value.
    public static Range of(Vector value) {
        return new Range(value, value);
    }

    /// The range from one row of `values` to another. It shares their memory.
    public static Range between(Vector values, int least, int greatest) {
        return new Range(single(values, least), single(values, greatest));
    }

    /// The range of the first `count` rows, by their keys, or null if all are NULL. It shares their memory.
    public static @Nullable Range of(ValueType type, Vector values, int count) {
        BytesBuilder key = new BytesBuilder();
        Bytes leastKey = Bytes.EMPTY;
        Bytes greatestKey = Bytes.EMPTY;
        int least = -1;
        int greatest = -1;
        for (int row = 0; row < count; row++) {
            if (values.isNull(row)) {
                continue;
            }
            key.clear();
            type.writeKey(values, row, key);
            if (least < 0 || key.view().compareTo(leastKey) < 0) {
                least = row;
                leastKey = Bytes.of(key.view().toArray());
            }
            if (key.view().compareTo(greatestKey) > 0) {
                greatest = row;
                greatestKey = Bytes.of(key.view().toArray());
            }
        }
        return least < 0 ? null : between(values, least, greatest);
    }

    /// A vector whose row 0 is the given row, whose memory it shares.
    public static Vector single(Vector values, int row) {
        Vector single = values.representation().newVector();
        single.refer(0, values, row);
        return single;
    }
}
