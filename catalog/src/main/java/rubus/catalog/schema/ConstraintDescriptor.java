package rubus.catalog.schema;

/// A primary key or unique constraint.
///
/// @param index the OID of the index that enforces it, which has the same name
public record ConstraintDescriptor(int oid, String name, int index) {}
