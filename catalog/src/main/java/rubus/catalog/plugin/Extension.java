package rubus.catalog.plugin;

/// A name that `CREATE EXTENSION` accepts. Creating it only records it, since its objects are there from the start.
public record Extension(String name, String version, String comment) {
    /// Every database has it from the start, and cannot drop it.
    public static final Extension PLPGSQL = new Extension("plpgsql", "1.0", "PL/pgSQL procedural language");
}
