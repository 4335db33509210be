package rubus.pax.options;

/// How CLUSTER orders rows by a table's `cluster_columns`.
public enum ClusterType {
    /// Along a curve that keeps rows together that are close in all the columns.
    ZORDER,
    /// By the first column, then by the second, and so on.
    LEXICAL
}
