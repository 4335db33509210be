package rubus.catalog.setting;

import static rubus.catalog.setting.Setting.Context.USER;
import static rubus.catalog.setting.SettingTypes.BOOLEAN;
import static rubus.catalog.setting.SettingTypes.TEXT;
import static rubus.catalog.setting.SettingTypes.choice;
import static rubus.catalog.setting.SettingTypes.only;

import rubus.storage.compression.ValueCompression;

/// How tables are stored and scanned when their definition does not say.
public final class TableSettings {

    public static final Setting<String> DEFAULT_TABLE_ACCESS_METHOD =
            new Setting<>("default_table_access_method", TEXT, "heap", USER, "The kind of a new table.");

    public static final Setting<ValueCompression> DEFAULT_TOAST_COMPRESSION = new Setting<>(
            ValueCompression.DEFAULT_SETTING,
            choice(ValueCompression.class),
            ValueCompression.PGLZ,
            USER,
            "The compression of long values.");

    public static final Setting<String> DEFAULT_TABLESPACE = new Setting<>(
            "default_tablespace",
            only(TEXT, name -> name.isEmpty() || name.equals("pg_default")),
            "",
            USER,
            "The tablespace of a new table.");

    public static final Setting<Boolean> DEFAULT_WITH_OIDS = new Setting<>(
            "default_with_oids", only(BOOLEAN, on -> !on), false, USER, "Gives new tables an oid column.");

    public static final Setting<Boolean> SYNCHRONIZE_SEQSCANS = new Setting<>(
            "synchronize_seqscans",
            BOOLEAN,
            true,
            USER,
            "Permits a scan to start in the middle of a table. None does.");

    public enum ReplicationRole {
        ORIGIN,
        REPLICA,
        LOCAL
    }

    public static final Setting<ReplicationRole> SESSION_REPLICATION_ROLE = new Setting<>(
            "session_replication_role",
            choice(ReplicationRole.class),
            ReplicationRole.ORIGIN,
            Setting.Context.SUPERUSER,
            "With replica, foreign keys are not enforced and only the triggers that are enabled for replicas fire.",
            Setting.Trait.SHAPES_PLANS);

    private TableSettings() {}

    public static boolean isReplica(SettingValues settings) {
        return settings.get(SESSION_REPLICATION_ROLE) == ReplicationRole.REPLICA;
    }
}
