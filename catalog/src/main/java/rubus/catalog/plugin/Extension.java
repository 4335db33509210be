package rubus.catalog.plugin;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Namespace;

/// A name that `CREATE EXTENSION` accepts. Creating it only records it, since its objects are there from the start.
///
/// @param installation null unless every database has it from the start
/// @param functions those in `pg_catalog` that can also be called under the schema in which it has been created
public record Extension(
        String name,
        String version,
        String comment,
        @Nullable Installation installation,
        Set<String> functions) {
    public static final Extension PLPGSQL = new Extension(
            "plpgsql", "1.0", "PL/pgSQL procedural language", new Installation(13_001, Namespace.CATALOG));

    public static final Extension UUID_OSSP = new Extension(
            "uuid-ossp",
            "1.1",
            "generate universally unique identifiers (UUIDs)",
            null,
            Set.of(
                    "uuid_nil",
                    "uuid_ns_dns",
                    "uuid_ns_url",
                    "uuid_ns_oid",
                    "uuid_ns_x500",
                    "uuid_generate_v1",
                    "uuid_generate_v1mc",
                    "uuid_generate_v3",
                    "uuid_generate_v4",
                    "uuid_generate_v5"));

    public static final Extension PGCRYPTO = new Extension(
            "pgcrypto",
            "1.3",
            "cryptographic functions",
            null,
            Set.of("digest", "hmac", "gen_random_bytes", "gen_random_uuid"));

    /// Such an extension cannot be dropped. A schema other than `pg_catalog` belongs to it with all that is declared
    /// there, which is what keeps pg_dump from dumping those objects.
    public record Installation(int oid, Namespace schema) {}

    public Extension(String name, String version, String comment) {
        this(name, version, comment, null);
    }

    public Extension(String name, String version, String comment, @Nullable Installation installation) {
        this(name, version, comment, installation, Set.of());
    }
}
