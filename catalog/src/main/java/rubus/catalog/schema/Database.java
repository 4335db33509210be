package rubus.catalog.schema;

/// One of a server's databases.
public record Database(int oid, String name, boolean allowsConnections) {
    /// The number of UTF8, which is the encoding of every database.
    public static final int UTF8_ENCODING = 6;
}
