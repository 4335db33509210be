package rubus.catalog.setting;

import static rubus.catalog.setting.Setting.Context.SERVER;
import static rubus.catalog.setting.Setting.Context.USER;
import static rubus.catalog.setting.SettingTypes.BOOLEAN;
import static rubus.catalog.setting.SettingTypes.duration;
import static rubus.catalog.setting.SettingTypes.fineDuration;
import static rubus.catalog.setting.SettingTypes.integer;
import static rubus.catalog.setting.SettingTypes.real;
import static rubus.catalog.setting.Unit.MILLISECONDS;
import static rubus.catalog.setting.Unit.SECONDS;

import java.time.Duration;

/// When vacuum runs, how fast it goes and what it freezes. Ages count transactions.
public final class VacuumSettings {
    public static final Setting<Boolean> AUTOVACUUM =
            new Setting<>("autovacuum", BOOLEAN, true, SERVER, "Vacuums and analyzes tables in the background.");

    public static final Setting<Boolean> AUTOVACUUM_USER_TABLES = new Setting<>(
            "autovacuum_user_tables",
            BOOLEAN,
            true,
            SERVER,
            "Lets autovacuum work on user tables as well as on the catalog.");

    public static final Setting<Duration> AUTOVACUUM_NAPTIME = new Setting<>(
            "autovacuum_naptime",
            duration(SECONDS, 1, 2147483),
            Duration.ofMinutes(1),
            SERVER,
            "The time between rounds of autovacuum.");

    public static final Setting<Integer> AUTOVACUUM_MAX_WORKERS = new Setting<>(
            "autovacuum_max_workers", integer(1, 262143), 3, SERVER, "The most rounds of autovacuum that run at once.");
    public static final Setting<Duration> LOG_AUTOVACUUM_MIN_DURATION = new Setting<>(
            "log_autovacuum_min_duration",
            duration(MILLISECONDS, -1, Integer.MAX_VALUE),
            Duration.ofMinutes(10),
            SERVER,
            "The time from which an automatic vacuum is logged, or -1 for never.");
    public static final Setting<Integer> AUTOVACUUM_VACUUM_THRESHOLD = new Setting<>(
            "autovacuum_vacuum_threshold",
            integer(0, Integer.MAX_VALUE),
            50,
            SERVER,
            "The least number of dead rows that starts a vacuum.");

    public static final Setting<Double> AUTOVACUUM_VACUUM_SCALE_FACTOR = new Setting<>(
            "autovacuum_vacuum_scale_factor",
            real(0, 100),
            0.2,
            SERVER,
            "The share of a table that is added to that number.");

    public static final Setting<Integer> AUTOVACUUM_VACUUM_INSERT_THRESHOLD = new Setting<>(
            "autovacuum_vacuum_insert_threshold",
            integer(-1, Integer.MAX_VALUE),
            1000,
            SERVER,
            "The least number of inserted rows that starts a vacuum, or -1 for never.");

    public static final Setting<Double> AUTOVACUUM_VACUUM_INSERT_SCALE_FACTOR = new Setting<>(
            "autovacuum_vacuum_insert_scale_factor",
            real(0, 100),
            0.2,
            SERVER,
            "The share of a table that is added to that number.");

    public static final Setting<Integer> AUTOVACUUM_ANALYZE_THRESHOLD = new Setting<>(
            "autovacuum_analyze_threshold",
            integer(0, Integer.MAX_VALUE),
            50,
            SERVER,
            "The least number of changed rows that starts an analyze.");

    public static final Setting<Double> AUTOVACUUM_ANALYZE_SCALE_FACTOR = new Setting<>(
            "autovacuum_analyze_scale_factor",
            real(0, 100),
            0.1,
            SERVER,
            "The share of a table that is added to that number.");

    public static final Setting<Integer> AUTOVACUUM_FREEZE_MAX_AGE = new Setting<>(
            "autovacuum_freeze_max_age",
            integer(100_000, 2_000_000_000),
            200_000_000,
            SERVER,
            "The age at which a table is vacuumed even if autovacuum is off.");

    public static final Setting<Duration> AUTOVACUUM_VACUUM_COST_DELAY = new Setting<>(
            "autovacuum_vacuum_cost_delay",
            fineDuration(-1, 100),
            Duration.ofMillis(2),
            SERVER,
            "The pause of autovacuum at its cost limit, or -1 for vacuum_cost_delay.");

    public static final Setting<Integer> AUTOVACUUM_VACUUM_COST_LIMIT = new Setting<>(
            "autovacuum_vacuum_cost_limit",
            integer(-1, 10000),
            -1,
            SERVER,
            "The cost limit of autovacuum, or -1 for vacuum_cost_limit.");

    public static final Setting<Duration> VACUUM_COST_DELAY = new Setting<>(
            "vacuum_cost_delay", fineDuration(0, 100), Duration.ZERO, USER, "The pause of vacuum at its cost limit.");

    public static final Setting<Integer> VACUUM_COST_LIMIT = new Setting<>(
            "vacuum_cost_limit", integer(1, 10000), 200, USER, "The cost that vacuum runs up between pauses.");

    public static final Setting<Integer> VACUUM_COST_PAGE_HIT = new Setting<>(
            "vacuum_cost_page_hit", integer(0, 10000), 1, USER, "The cost of a page found in the buffer pool.");

    public static final Setting<Integer> VACUUM_COST_PAGE_MISS =
            new Setting<>("vacuum_cost_page_miss", integer(0, 10000), 2, USER, "The cost of a page read from disk.");

    public static final Setting<Integer> VACUUM_COST_PAGE_DIRTY =
            new Setting<>("vacuum_cost_page_dirty", integer(0, 10000), 20, USER, "The cost of changing a clean page.");

    public static final Setting<Integer> VACUUM_FREEZE_MIN_AGE = new Setting<>(
            "vacuum_freeze_min_age",
            integer(0, 1_000_000_000),
            50_000_000,
            USER,
            "The age at which vacuum freezes a row.");

    public static final Setting<Integer> VACUUM_FREEZE_TABLE_AGE = new Setting<>(
            "vacuum_freeze_table_age",
            integer(0, 2_000_000_000),
            150_000_000,
            USER,
            "The age at which vacuum reads every page that is not frozen.");

    public static final Setting<Integer> VACUUM_FAILSAFE_AGE = new Setting<>(
            "vacuum_failsafe_age",
            integer(0, 2_100_000_000),
            1_600_000_000,
            USER,
            "The age at which vacuum leaves out all work but freezing.");

    private VacuumSettings() {}
}
