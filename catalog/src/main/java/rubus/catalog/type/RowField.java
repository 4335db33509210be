package rubus.catalog.type;

/// A field of a composite type.
public record RowField(String name, SqlType type) {}
