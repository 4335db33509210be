package rubus.catalog.schema;

import static rubus.storage.error.SqlState.INVALID_CATALOG_NAME;

import rubus.storage.error.SqlException;

/// One of a server's databases.
///
/// @param isTemplate whether roles other than the owner may copy it
/// @param connectionLimit negative for none
public record Database(
        int oid, String name, int owner, boolean isTemplate, boolean allowsConnections, int connectionLimit) {
    /// The number of UTF8, which is the encoding of every database.
    public static final int UTF8_ENCODING = 6;

    public static final String LOCALE = "C.UTF-8";

    public Database withName(String newName) {
        return new Database(oid, newName, owner, isTemplate, allowsConnections, connectionLimit);
    }

    public static SqlException undefined(String name) {
        return new SqlException(INVALID_CATALOG_NAME, "database \"" + name + "\" does not exist");
    }
}
