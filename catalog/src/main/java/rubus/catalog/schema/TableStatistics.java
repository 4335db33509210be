package rubus.catalog.schema;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What the planner knows about a table's contents.
///
/// @param figures of all segments together
/// @param columns by [ColumnDescriptor#index], for the columns that were analyzed
public record TableStatistics(RelationFigures figures, Map<Integer, ColumnStatistics> columns) {
    public static final TableStatistics NONE = new TableStatistics(RelationFigures.UNKNOWN, Map.of());

    public @Nullable ColumnStatistics column(int index) {
        return columns.get(index);
    }
}
