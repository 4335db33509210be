package rubus.catalog.schema;

/// A schema.
public record Namespace(int oid, String name, int owner) {
    public static final Namespace CATALOG = new Namespace(11, "pg_catalog", Role.BOOTSTRAP_OID);
    public static final Namespace INFORMATION_SCHEMA = new Namespace(13183, "information_schema", Role.BOOTSTRAP_OID);
    public static final Namespace TOAST = new Namespace(99, "pg_toast", Role.BOOTSTRAP_OID);

    /// How the name begins of a schema that holds one session's temporary objects.
    public static final String TEMPORARY_PREFIX = "pg_temp_";

    /// What a session calls its own such schema.
    public static final String TEMPORARY_ALIAS = "pg_temp";

    public boolean isTemporary() {
        return name.startsWith(TEMPORARY_PREFIX);
    }
}
