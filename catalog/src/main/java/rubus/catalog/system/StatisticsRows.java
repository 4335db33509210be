package rubus.catalog.system;

import java.util.List;
import java.util.Map;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ColumnOptions;
import rubus.catalog.schema.ColumnStatistics;
import rubus.catalog.schema.RelationFigures;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.storage.vector.LongVector;

/// Turns statistics into catalog rows and back.
///
/// | slot of `pg_statistic` | `stakind` | `stanumbers`    | `stavalues`        |
/// |------------------------|-----------|-----------------|--------------------|
/// | 1                      | 1         | frequencies     | most common values |
/// | 2                      | 2         |                 | histogram bounds   |
/// | 3                      | 3         | the correlation |                    |
final class StatisticsRows {
    private StatisticsRows() {}

    static SystemRow of(int table, ColumnDescriptor column, ColumnStatistics statistics) {
        double declared = Double.parseDouble(column.options().getOrDefault(ColumnOptions.DISTINCT, "0"));
        DataType type = column.type().type();
        SystemRow row = new SystemRow(CatalogTables.STATISTIC)
                .set("starelid", table)
                .set("staattnum", column.number())
                .set("stanullfrac", statistics.nullFraction())
                .set("stawidth", statistics.averageWidth())
                .set("stadistinct", declared != 0 ? declared : statistics.distinct());
        if (!statistics.commonValues().isEmpty()) {
            row.set("stakind1", 1)
                    .set("stanumbers1", statistics.commonFrequencies())
                    .set("stavalues1", DefinitionRows.array(type, statistics.commonValues()));
        }
        if (!statistics.histogram().isEmpty()) {
            row.set("stakind2", 2).set("stavalues2", DefinitionRows.array(type, statistics.histogram()));
        }
        if (statistics.correlation() != null) {
            row.set("stakind3", 3).set("stanumbers3", List.of(statistics.correlation()));
        }
        return row;
    }

    static ColumnStatistics column(SystemRow row, DataType type) {
        List<Double> correlation = numbers(row, "stanumbers3");
        return new ColumnStatistics(
                row.getDouble("stanullfrac"),
                row.getInt("stawidth"),
                row.getDouble("stadistinct"),
                row.getArray("stavalues1", type),
                numbers(row, "stanumbers1"),
                row.getArray("stavalues2", type),
                correlation.isEmpty() ? null : correlation.getFirst());
    }

    /// The columns that hold figures, under the same names in `pg_class` and `gp_relation_figures`.
    static Map<String, Object> columns(RelationFigures figures) {
        return Map.of(
                "relpages", figures.pages(),
                "reltuples", figures.rows(),
                "relallvisible", figures.allVisiblePages(),
                "relfrozenxid", figures.frozenXid());
    }

    static SystemRow withFigures(SystemRow row, RelationFigures figures) {
        columns(figures).forEach(row::set);
        return row;
    }

    static RelationFigures figures(SystemRow row) {
        return new RelationFigures(
                row.getInt("relpages"),
                row.getDouble("reltuples"),
                row.getInt("relallvisible"),
                row.getInt("relfrozenxid"));
    }

    private static List<Double> numbers(SystemRow row, String column) {
        return row.getArray(column, Types.FLOAT4).stream()
                .map(element -> ((LongVector) element.vector()).getDouble(element.row()))
                .toList();
    }
}
