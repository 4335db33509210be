package rubus.catalog.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.storage.sequence.SequenceSteps;

/// What a sequence was declared with.
///
/// @param cache how many values a session takes at a time
public record SequenceDefinition(
        DataType type,
        long start,
        SequenceSteps steps,
        long cache,
        @Nullable Owner owner) {
    /// The columns of the one row that a sequence shows when it is read as a table.
    public static final List<ColumnDescriptor> COLUMNS = List.of(
            column(0, "last_value", Types.INT8), column(1, "log_cnt", Types.INT8), column(2, "is_called", Types.BOOL));

    /// The column with which the sequence is dropped.
    ///
    /// @param column its [ColumnDescriptor#index]
    /// @param isIdentity whether the sequence is part of the column, and cannot be dropped or given away by itself
    public record Owner(int table, int column, boolean isIdentity) {}

    public SequenceDefinition withOwner(@Nullable Owner newOwner) {
        return new SequenceDefinition(type, start, steps, cache, newOwner);
    }

    private static ColumnDescriptor column(int index, String name, DataType type) {
        return ColumnDescriptor.of(index, name, SqlType.of(type)).withNotNull(true);
    }
}
