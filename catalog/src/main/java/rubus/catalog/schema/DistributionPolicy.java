package rubus.catalog.schema;

import java.util.List;

/// How a table's rows are spread over the segments.
///
/// @param columns the [indexes][ColumnDescriptor#index] of the key's columns; empty unless the rows are hashed
/// @param isDefault whether the server chose the key, and so may choose another when a unique key needs it
public record DistributionPolicy(Kind kind, List<Integer> columns, boolean isDefault) {
    public static final DistributionPolicy RANDOM = new DistributionPolicy(Kind.RANDOM, List.of(), false);
    public static final DistributionPolicy REPLICATED = new DistributionPolicy(Kind.REPLICATED, List.of(), false);
    public static final DistributionPolicy COORDINATOR = new DistributionPolicy(Kind.COORDINATOR, List.of(), false);

    public enum Kind {
        HASHED,
        RANDOM,
        /// Every segment has every row.
        REPLICATED,
        /// The rows are on no segment, but with the coordinator. Such are the system relations.
        COORDINATOR
    }

    /// The server's choice of a key. Without columns, rows go to any segment.
    public static DistributionPolicy byDefault(List<Integer> columns) {
        return new DistributionPolicy(columns.isEmpty() ? Kind.RANDOM : Kind.HASHED, columns, true);
    }

    /// Whether rows that agree in these columns always meet on one segment, so that it can enforce a unique key.
    public boolean keepsTogether(List<Integer> key) {
        return kind != Kind.RANDOM && key.containsAll(columns);
    }
}
