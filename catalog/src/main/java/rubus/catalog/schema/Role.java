package rubus.catalog.schema;

import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;

/// A user or group.
///
/// @param connectionLimit negative for none
/// @param password the SCRAM verifier, in the text form of `pg_authid.rolpassword`
/// @param validUntil the `timestamptz` at which the password expires
public record Role(
        int oid,
        String name,
        Set<Attribute> attributes,
        int connectionLimit,
        @Nullable String password,
        @Nullable Long validUntil) {
    /// The role that a new data directory starts with, and that owns everything built in.
    public static final int BOOTSTRAP_OID = 10;

    public static final String BOOTSTRAP_NAME = "postgres";

    /// Named by their keywords.
    public enum Attribute {
        SUPERUSER("rolsuper"),
        INHERIT("rolinherit"),
        CREATEROLE("rolcreaterole"),
        CREATEDB("rolcreatedb"),
        LOGIN("rolcanlogin"),
        REPLICATION("rolreplication"),
        BYPASSRLS("rolbypassrls");

        private final String column;

        Attribute(String column) {
            this.column = column;
        }

        /// The column of `pg_authid`.
        public String column() {
            return column;
        }
    }

    /// A role as CREATE ROLE makes it without options.
    public static Role plain(int oid, String name) {
        return new Role(oid, name, Set.of(Attribute.INHERIT), -1, null, null);
    }

    public boolean has(Attribute attribute) {
        return attributes.contains(attribute);
    }

    public boolean superuser() {
        return has(Attribute.SUPERUSER);
    }

    public boolean canLogin() {
        return has(Attribute.LOGIN);
    }

    public Role withName(String newName) {
        return new Role(oid, newName, attributes, connectionLimit, password, validUntil);
    }

    public static SqlException undefined(String name) {
        return new SqlException(UNDEFINED_OBJECT, "role \"" + name + "\" does not exist");
    }
}
