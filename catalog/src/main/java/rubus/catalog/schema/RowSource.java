package rubus.catalog.schema;

/// Where the rows of a relation come from.
public enum RowSource {
    /// [TableDescriptor#storage].
    STORED,
    /// [Catalog#generatedRows].
    GENERATED,
    /// Some from each.
    BOTH
}
