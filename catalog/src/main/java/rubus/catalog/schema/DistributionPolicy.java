package rubus.catalog.schema;

import java.util.List;
import rubus.storage.relation.Distribution;

/// How a table's rows are spread over the segments, and who said so.
///
/// @param isDefault whether the server chose the rule, and so may choose another when a unique key needs it
public record DistributionPolicy(Distribution rule, boolean isDefault) {
    public static final DistributionPolicy RANDOM = new DistributionPolicy(Distribution.RANDOM, false);
    public static final DistributionPolicy REPLICATED = new DistributionPolicy(Distribution.REPLICATED, false);
    public static final DistributionPolicy COORDINATOR = new DistributionPolicy(Distribution.COORDINATOR, false);

    /// The server's choice of a key. Without columns, rows go to any segment.
    public static DistributionPolicy byDefault(List<Integer> columns) {
        return new DistributionPolicy(explicit(columns).rule, true);
    }

    /// The user's choice of a key, or of none.
    public static DistributionPolicy explicit(List<Integer> columns) {
        return columns.isEmpty() ? RANDOM : new DistributionPolicy(Distribution.hashed(columns), false);
    }

    /// Whether rows that agree in these columns always meet on one segment, so that it can enforce a unique key.
    public boolean keepsTogether(List<Integer> key) {
        return rule.kind() != Distribution.Kind.RANDOM && key.containsAll(rule.columns());
    }
}
