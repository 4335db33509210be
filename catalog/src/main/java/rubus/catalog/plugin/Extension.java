package rubus.catalog.plugin;

import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Namespace;

/// A name that `CREATE EXTENSION` accepts. Creating it only records it, since its objects are there from the start.
///
/// @param installation null unless every database has it from the start
public record Extension(
        String name,
        String version,
        String comment,
        @Nullable Installation installation) {
    public static final Extension PLPGSQL = new Extension(
            "plpgsql", "1.0", "PL/pgSQL procedural language", new Installation(13_001, Namespace.CATALOG));

    /// Such an extension cannot be dropped. A schema other than `pg_catalog` belongs to it with all that is declared
    /// there, which is what keeps pg_dump from dumping those objects.
    public record Installation(int oid, Namespace schema) {}

    public Extension(String name, String version, String comment) {
        this(name, version, comment, null);
    }
}
