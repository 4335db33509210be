package rubus.catalog.plugin;

/// A name that `CREATE EXTENSION` accepts. Creating it only records it, since its objects are there from the start.
public record Extension(String name, String version, String comment) {}
