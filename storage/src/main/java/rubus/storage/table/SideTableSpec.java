package rubus.storage.table;

/// The declaration of a heap table that an access method keeps beside each of its tables, on every segment.
///
/// @param prefix its name, before an underscore and the OID of its owner
/// @param kind its `relkind`: `o`, `M` or `b`
/// @param columns names and types from `pg_type`, as in `"segno int4, note text?"`; a question mark allows NULL
/// @param keyColumns how many of the leading columns, all integers, make up its unique index; 0 if it has none
/// @param waitsForIndex whether it is made only once the owner has an index
public record SideTableSpec(
        String schema,
        String prefix,
        char kind,
        String columns,
        int keyColumns,
        boolean keyIsPrimary,
        boolean hasToast,
        boolean waitsForIndex) {
    public static SideTableSpec of(String schema, String prefix, char kind, String columns) {
        return new SideTableSpec(schema, prefix, kind, columns, 0, false, false, false);
    }

    public SideTableSpec withUniqueKey(int count) {
        return new SideTableSpec(schema, prefix, kind, columns, count, false, hasToast, waitsForIndex);
    }

    public SideTableSpec withPrimaryKey(int count) {
        return new SideTableSpec(schema, prefix, kind, columns, count, true, hasToast, waitsForIndex);
    }

    public SideTableSpec withToast() {
        return new SideTableSpec(schema, prefix, kind, columns, keyColumns, keyIsPrimary, true, waitsForIndex);
    }

    public SideTableSpec onlyWithIndex() {
        return new SideTableSpec(schema, prefix, kind, columns, keyColumns, keyIsPrimary, hasToast, true);
    }

    public String nameFor(int ownerOid) {
        return prefix + "_" + Integer.toUnsignedString(ownerOid);
    }
}
