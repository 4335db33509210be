package rubus.catalog.type;

import static rubus.storage.error.SqlState.PROGRAM_LIMIT_EXCEEDED;

import java.util.ArrayList;
import java.util.List;
import rubus.storage.error.SqlException;

/// The dimensions of an array, outermost first. An array without elements has none.
public record ArrayShape(List<Dimension> dimensions) {
    public static final int MAX_DIMENSIONS = 6;
    public static final int MAX_ELEMENTS = (1 << 27) - 1;
    public static final ArrayShape EMPTY = new ArrayShape(List.of());

    public record Dimension(int lowerBound, int length) {
        public int upperBound() {
            return lowerBound + length - 1;
        }
    }

    public ArrayShape {
        checkRank(dimensions.size());
        long size = 1;
        for (Dimension dimension : dimensions) {
            size *= dimension.length;
            if (dimension.length < 0 || size > MAX_ELEMENTS) {
                throw tooLarge();
            }
            if ((long) dimension.lowerBound + dimension.length > Integer.MAX_VALUE) {
                throw new SqlException(
                        PROGRAM_LIMIT_EXCEEDED, "array lower bound is too large: " + dimension.lowerBound);
            }
        }
        dimensions = size == 0 ? List.of() : List.copyOf(dimensions);
    }

    /// One dimension, numbered from 1.
    public static ArrayShape of(int length) {
        return of(1, length);
    }

    public static ArrayShape of(int lowerBound, int length) {
        return new ArrayShape(List.of(new Dimension(lowerBound, length)));
    }

    /// The number of dimensions.
    public int rank() {
        return dimensions.size();
    }

    /// A dimension, counted from 0.
    public Dimension dimension(int index) {
        return dimensions.get(index);
    }

    /// The number of elements.
    public int size() {
        int size = dimensions.isEmpty() ? 0 : 1;
        for (Dimension dimension : dimensions) {
            size *= dimension.length;
        }
        return size;
    }

    /// The shape of `count` arrays of this shape, side by side in a new outermost dimension.
    public ArrayShape stacked(int count) {
        List<Dimension> all = new ArrayList<>(dimensions);
        all.addFirst(new Dimension(1, dimensions.isEmpty() ? 0 : count));
        return new ArrayShape(all);
    }

    public static SqlException tooLarge() {
        return new SqlException(
                PROGRAM_LIMIT_EXCEEDED, "array size exceeds the maximum allowed (" + MAX_ELEMENTS + ")");
    }

    static void checkRank(int rank) {
        if (rank > MAX_DIMENSIONS) {
            throw new SqlException(
                    PROGRAM_LIMIT_EXCEEDED,
                    "number of array dimensions (" + rank + ") exceeds the maximum allowed (" + MAX_DIMENSIONS + ")");
        }
    }

    /// The bounds as `array_dims` shows them: `[1:2][0:3]`.
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (Dimension dimension : dimensions) {
            text.append('[')
                    .append(dimension.lowerBound)
                    .append(':')
                    .append(dimension.upperBound())
                    .append(']');
        }
        return text.toString();
    }
}
