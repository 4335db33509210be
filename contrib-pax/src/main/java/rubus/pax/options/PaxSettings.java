package rubus.pax.options;

import static rubus.catalog.setting.Setting.Context.USER;
import static rubus.catalog.setting.SettingTypes.BOOLEAN;
import static rubus.catalog.setting.SettingTypes.choice;
import static rubus.catalog.setting.SettingTypes.integer;

import rubus.catalog.setting.ResourceSettings;
import rubus.catalog.setting.Setting;
import rubus.pax.format.StorageFormat;
import rubus.pax.format.WriteLimits;
import rubus.storage.table.StoredColumn;
import rubus.storage.transaction.Transaction;

/// The `pax.*` settings. Sizes are in bytes.
public final class PaxSettings {
    private static final int MEGABYTE = 1 << 20;

    public static final Setting<Boolean> ENABLE_SPARSE_FILTER = new Setting<>(
            "pax.enable_sparse_filter", BOOLEAN, true, USER, "Skips the files and groups that statistics rule out.");
    public static final Setting<Boolean> ENABLE_ROW_FILTER = new Setting<>(
            "pax.enable_row_filter",
            BOOLEAN,
            false,
            USER,
            "Counts the rows that a scan drops itself apart from those of the plan's filter.");
    public static final Setting<Boolean> ENABLE_TOAST = new Setting<>(
            "pax.enable_toast", BOOLEAN, true, USER, "Compresses large values singly, or moves them to a TOAST file.");
    public static final Setting<Boolean> ENABLE_DEBUG =
            new Setting<>("pax.enable_debug", BOOLEAN, false, USER, "Logs each file that is written or skipped.");
    public static final Setting<Boolean> LOG_FILTER_TREE =
            new Setting<>("pax.log_filter_tree", BOOLEAN, false, USER, "Logs the filter that each scan is given.");
    public static final Setting<Integer> MAX_TUPLES_PER_FILE = new Setting<>(
                    "pax.max_tuples_per_file", integer(131_072, 8_388_608), 1_310_720, USER, "The most rows in a file.")
            .requiring(
                    (value, others) -> value >= others.get(PaxSettings.MAX_TUPLES_PER_GROUP),
                    "It must not be below pax.max_tuples_per_group.");
    public static final Setting<Integer> MAX_TUPLES_PER_GROUP = new Setting<>(
                    "pax.max_tuples_per_group", integer(5, 524_288), 131_072, USER, "The most rows in a group.")
            .requiring(
                    (value, others) -> value <= others.get(PaxSettings.MAX_TUPLES_PER_FILE),
                    "It must not be above pax.max_tuples_per_file.");
    public static final Setting<Integer> MAX_SIZE_PER_FILE = new Setting<>(
            "pax.max_size_per_file",
            integer(8 * MEGABYTE, 320 * MEGABYTE),
            64 * MEGABYTE,
            USER,
            "The size at which a file is closed.");
    public static final Setting<Integer> SCAN_REUSE_BUFFER_SIZE = new Setting<>(
            "pax.scan_reuse_buffer_size",
            integer(MEGABYTE, 32 * MEGABYTE),
            8 * MEGABYTE,
            USER,
            "The largest buffer that a scan keeps for reading encoded streams.");
    public static final Setting<Integer> BLOOM_FILTER_WORK_MEMORY_BYTES = new Setting<>(
            "pax.bloom_filter_work_memory_bytes",
            integer(1024, Integer.MAX_VALUE),
            10_240,
            USER,
            "The largest bloom filter for a whole file.");
    public static final Setting<Integer> MIN_SIZE_OF_COMPRESS_TOAST = new Setting<>(
                    "pax.min_size_of_compress_toast",
                    integer(MEGABYTE / 2, 1 << 30),
                    MEGABYTE / 2,
                    USER,
                    "The size from which a value is compressed singly.")
            .requiring(
                    (value, others) -> value < others.get(PaxSettings.MIN_SIZE_OF_EXTERNAL_TOAST),
                    "It must be below pax.min_size_of_external_toast.");
    public static final Setting<Integer> MIN_SIZE_OF_EXTERNAL_TOAST = new Setting<>(
                    "pax.min_size_of_external_toast",
                    integer(10 * MEGABYTE, Integer.MAX_VALUE),
                    10 * MEGABYTE,
                    USER,
                    "The size from which a value goes to a TOAST file.")
            .requiring(
                    (value, others) -> value > others.get(PaxSettings.MIN_SIZE_OF_COMPRESS_TOAST),
                    "It must be above pax.min_size_of_compress_toast.");
    public static final Setting<StorageFormat> DEFAULT_STORAGE_FORMAT = new Setting<>(
            "pax.default_storage_format",
            choice(StorageFormat.class),
            StorageFormat.PORC,
            USER,
            "The format of new files in a table that names none.");

    private PaxSettings() {}

    /// The value in a transaction's session.
    public static <T> T get(Setting<T> setting, Transaction transaction) {
        return transaction.backend().setting(setting.name(), setting.defaultValue());
    }

    public static WriteLimits writeLimits(Transaction transaction) {
        boolean toasts = get(ENABLE_TOAST, transaction);
        int fileRows = get(MAX_TUPLES_PER_FILE, transaction);
        return new WriteLimits(
                get(MAX_TUPLES_PER_GROUP, transaction),
                fileRows,
                get(MAX_SIZE_PER_FILE, transaction),
                get(ResourceSettings.WORK_MEM, transaction) / 2,
                Math.min(get(BLOOM_FILTER_WORK_MEMORY_BYTES, transaction), 2 * fileRows),
                toasts ? get(MIN_SIZE_OF_COMPRESS_TOAST, transaction) : Integer.MAX_VALUE,
                get(MIN_SIZE_OF_EXTERNAL_TOAST, transaction),
                StoredColumn.defaultCompression(transaction));
    }
}
