package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.PartitionKey;

/// What CREATE TABLE says about partitions.
///
/// @param parent the table after `PARTITION OF`; `bound` is null if this is
/// @param key null without `PARTITION BY`
public record PartitionClauses(
        @Nullable QualifiedName parent,
        @Nullable Bound bound,
        @Nullable Key key) {
    public record Key(PartitionKey.Strategy strategy, List<Definition.IndexPart> parts) {}

    /// `FOR VALUES`, or `DEFAULT`.
    ///
    /// @param strategy null for DEFAULT
    /// @param values those of a list, or the lower end of a range
    public record Bound(
            PartitionKey.@Nullable Strategy strategy,
            List<ValueExpression> values,
            List<ValueExpression> upper,
            int position) {}
}
