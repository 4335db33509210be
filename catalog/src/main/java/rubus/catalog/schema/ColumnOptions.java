package rubus.catalog.schema;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/// The contents of `pg_attribute.attoptions`.
///
/// `pg_dump` knows nothing of encodings and distribution keys, but prints these options as `ALTER COLUMN ... SET
/// (...)`. So they repeat whatever a plain CREATE TABLE would not bring back, in a form that is valid between those
/// parentheses.
public final class ColumnOptions {
    /// Overrides ANALYZE's estimate of the number of distinct values.
    public static final String DISTINCT = "n_distinct";

    /// The names that [ColumnDescriptor#options] may hold.
    public static final Set<String> STATISTICAL = Set.of(DISTINCT, "n_distinct_inherited");

    /// The table's distribution key, as a list of names.
    public static final String DISTRIBUTED_BY = "distributed_by";

    /// `randomly` or `replicated`.
    public static final String DISTRIBUTED = "distributed";

    private ColumnOptions() {}

    /// The options of a column. The first column that is not dropped speaks for the table.
    ///
    /// @param usualEncoding what the column would have without an `ENCODING` clause
    public static Map<String, String> of(
            TableDefinition table, ColumnDescriptor column, Map<String, String> usualEncoding) {
        Map<String, String> options = new LinkedHashMap<>(column.options());
        if (!column.encoding().equals(usualEncoding)) {
            options.putAll(column.encoding());
        }
        DistributionPolicy policy = table.distribution();
        boolean isFirst = table.columns().subList(0, column.index()).stream().allMatch(ColumnDescriptor::dropped);
        if (!isFirst || policy.isDefault()) {
            return options;
        }
        if (policy.rule().columns().isEmpty()) {
            options.put(DISTRIBUTED, policy.equals(DistributionPolicy.REPLICATED) ? "replicated" : "randomly");
        } else {
            options.put(
                    DISTRIBUTED_BY,
                    DefinitionText.literal(
                            DefinitionText.columns(table, policy.rule().columns())));
        }
        return options;
    }
}
