package rubus.catalog.setting;

import static rubus.catalog.setting.Setting.Context.SERVER;
import static rubus.catalog.setting.Setting.Context.USER;
import static rubus.catalog.setting.SettingTypes.BOOLEAN;
import static rubus.catalog.setting.SettingTypes.bytes;
import static rubus.catalog.setting.SettingTypes.choice;
import static rubus.catalog.setting.SettingTypes.duration;
import static rubus.catalog.setting.SettingTypes.only;
import static rubus.catalog.setting.Unit.MEGABYTES;
import static rubus.catalog.setting.Unit.SECONDS;

import java.time.Duration;
import java.util.Map;

/// Durability: the write-ahead log and checkpoints. Sizes are in bytes.
public final class WalSettings {
    /// There are no standbys, so every level but `OFF` waits for the local disk and nothing else.
    public enum SynchronousCommit {
        LOCAL,
        REMOTE_WRITE,
        REMOTE_APPLY,
        ON,
        OFF
    }

    public static final Setting<Boolean> FSYNC = new Setting<>(
            "fsync", BOOLEAN, true, SERVER, "Forces writes to disk. Without it a power failure can corrupt the data.");

    public static final Setting<SynchronousCommit> SYNCHRONOUS_COMMIT = new Setting<>(
            "synchronous_commit",
            choice(
                    SynchronousCommit.class,
                    Map.of(
                            "true",
                            SynchronousCommit.ON,
                            "yes",
                            SynchronousCommit.ON,
                            "1",
                            SynchronousCommit.ON,
                            "false",
                            SynchronousCommit.OFF,
                            "no",
                            SynchronousCommit.OFF,
                            "0",
                            SynchronousCommit.OFF)),
            SynchronousCommit.ON,
            USER,
            "Whether a commit waits until its record is on disk.");

    public static final Setting<Boolean> FULL_PAGE_WRITES = new Setting<>(
            "full_page_writes",
            only(BOOLEAN, on -> on),
            true,
            SERVER,
            "Logs a whole page at its first change after a checkpoint.");

    public static final Setting<Duration> CHECKPOINT_TIMEOUT = new Setting<>(
            "checkpoint_timeout",
            duration(SECONDS, 1, 86400),
            Duration.ofMinutes(5),
            SERVER,
            "The longest time between checkpoints.");

    public static final Setting<Long> MAX_WAL_SIZE = new Setting<>(
            "max_wal_size", bytes(MEGABYTES, 2), 1L << 30, SERVER, "The amount of log that starts a checkpoint.");

    private WalSettings() {}
}
