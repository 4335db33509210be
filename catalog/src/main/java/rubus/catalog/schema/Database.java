package rubus.catalog.schema;

/// One of a server's databases.
public record Database(int oid, String name, boolean allowsConnections) {}
