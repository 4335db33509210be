package rubus.catalog.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.AnyValue;

/// What ANALYZE found out about a column.
///
/// @param averageWidth in bytes, of the values that are not NULL
/// @param distinct the number of distinct values; if negative, minus their share of the rows; 0 if unknown
/// @param commonValues the most common values, the commonest first
/// @param commonFrequencies the share of all rows that has each of them
/// @param histogram rising bounds that cut the other values into groups of equal size
/// @param correlation from −1 to 1, between the order of the values and that of the rows; null if unknown
public record ColumnStatistics(
        double nullFraction,
        int averageWidth,
        double distinct,
        List<AnyValue> commonValues,
        List<Double> commonFrequencies,
        List<AnyValue> histogram,
        @Nullable Double correlation) {}
