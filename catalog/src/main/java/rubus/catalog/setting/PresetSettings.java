package rubus.catalog.setting;

import static rubus.catalog.setting.Setting.Context.INTERNAL;
import static rubus.catalog.setting.Setting.Trait.REPORTED;
import static rubus.catalog.setting.SettingTypes.BOOLEAN;
import static rubus.catalog.setting.SettingTypes.TEXT;
import static rubus.catalog.setting.SettingTypes.integer;

/// Facts about the server that clients ask for as if they were settings.
public final class PresetSettings {
    public static final Setting<String> SERVER_VERSION = new Setting<>(
            "server_version",
            TEXT,
            "15.14",
            INTERNAL,
            "The version of PostgreSQL that the server is compatible with.",
            REPORTED);

    public static final Setting<Integer> SERVER_VERSION_NUM = new Setting<>(
            "server_version_num", integer(150014, 150014), 150014, INTERNAL, "The same version, as a number.");

    public static final Setting<String> SERVER_ENCODING =
            new Setting<>("server_encoding", TEXT, "UTF8", INTERNAL, "The character set of stored text.", REPORTED);

    public static final Setting<String> LC_COLLATE =
            new Setting<>("lc_collate", TEXT, "C.UTF-8", INTERNAL, "The order of text: by code point.");

    public static final Setting<String> LC_CTYPE =
            new Setting<>("lc_ctype", TEXT, "C.UTF-8", INTERNAL, "The classification of characters.");

    public static final Setting<Boolean> INTEGER_DATETIMES = new Setting<>(
            "integer_datetimes", BOOLEAN, true, INTERNAL, "Time stamps are counts of microseconds.", REPORTED);

    public static final Setting<Boolean> IS_SUPERUSER = new Setting<>(
            "is_superuser", BOOLEAN, true, INTERNAL, "Whether the current user is a superuser.", REPORTED);

    public static final Setting<Boolean> IN_HOT_STANDBY =
            new Setting<>("in_hot_standby", BOOLEAN, false, INTERNAL, "Whether the server is a standby.", REPORTED);

    public static final Setting<Boolean> DATA_CHECKSUMS =
            new Setting<>("data_checksums", BOOLEAN, true, INTERNAL, "Whether pages carry checksums.");

    public static final Setting<String> DATA_DIRECTORY =
            new Setting<>("data_directory", TEXT, "", INTERNAL, "Where the data is.", Setting.Trait.CONFIDENTIAL);

    public static final Setting<Integer> BLOCK_SIZE =
            new Setting<>("block_size", integer(32768, 32768), 32768, INTERNAL, "The size of a page.");

    public static final Setting<Integer> MAX_IDENTIFIER_LENGTH =
            new Setting<>("max_identifier_length", integer(63, 63), 63, INTERNAL, "The most bytes in a name.");

    public static final Setting<Integer> MAX_INDEX_KEYS =
            new Setting<>("max_index_keys", integer(32, 32), 32, INTERNAL, "The most columns in an index.");

    public static final Setting<Integer> MAX_FUNCTION_ARGS =
            new Setting<>("max_function_args", integer(100, 100), 100, INTERNAL, "The most arguments of a function.");

    private PresetSettings() {}
}
