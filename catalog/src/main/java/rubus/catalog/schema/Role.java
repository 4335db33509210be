package rubus.catalog.schema;

import org.jspecify.annotations.Nullable;

/// A user or group.
///
/// @param password the SCRAM verifier, in the text form of `pg_authid.rolpassword`
public record Role(
        int oid,
        String name,
        boolean superuser,
        boolean canLogin,
        @Nullable String password) {
    /// The role that a new data directory starts with, and that owns everything built in.
    public static final int BOOTSTRAP_OID = 10;

    public static final String BOOTSTRAP_NAME = "postgres";
}
