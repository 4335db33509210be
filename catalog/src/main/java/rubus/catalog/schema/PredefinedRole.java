package rubus.catalog.schema;

import java.util.Locale;

/// The roles that come with the server, and whose members may do what is otherwise for superusers.
public enum PredefinedRole {
    /// Its one member is the owner of the database that the session is in.
    DATABASE_OWNER(6171),
    READ_ALL_DATA(6181),
    WRITE_ALL_DATA(6182),
    /// A member of the next three.
    MONITOR(3373),
    READ_ALL_SETTINGS(3374),
    READ_ALL_STATS(3375),
    STAT_SCAN_TABLES(3377),
    READ_SERVER_FILES(4569),
    WRITE_SERVER_FILES(4570),
    EXECUTE_SERVER_PROGRAM(4571),
    SIGNAL_BACKEND(4200),
    CHECKPOINT(4544);

    private final int oid;

    PredefinedRole(int oid) {
        this.oid = oid;
    }

    public int oid() {
        return oid;
    }

    public String roleName() {
        return "pg_" + name().toLowerCase(Locale.ROOT);
    }
}
