package rubus.executor.maintenance;

import static rubus.catalog.setting.VacuumSettings.AUTOVACUUM_FREEZE_MAX_AGE;
import static rubus.catalog.setting.VacuumSettings.AUTOVACUUM_VACUUM_COST_DELAY;
import static rubus.catalog.setting.VacuumSettings.AUTOVACUUM_VACUUM_COST_LIMIT;
import static rubus.catalog.setting.VacuumSettings.LOG_AUTOVACUUM_MIN_DURATION;
import static rubus.catalog.setting.VacuumSettings.VACUUM_COST_DELAY;
import static rubus.catalog.setting.VacuumSettings.VACUUM_COST_LIMIT;
import static rubus.catalog.setting.VacuumSettings.VACUUM_COST_PAGE_DIRTY;
import static rubus.catalog.setting.VacuumSettings.VACUUM_COST_PAGE_HIT;
import static rubus.catalog.setting.VacuumSettings.VACUUM_COST_PAGE_MISS;
import static rubus.catalog.setting.VacuumSettings.VACUUM_FAILSAFE_AGE;
import static rubus.catalog.setting.VacuumSettings.VACUUM_FREEZE_MIN_AGE;
import static rubus.catalog.setting.VacuumSettings.VACUUM_FREEZE_TABLE_AGE;

import java.time.Duration;
import java.util.Map;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.Setting;
import rubus.catalog.setting.SettingValues;
import rubus.storage.table.FreezeLimits;
import rubus.storage.table.StorageOption;
import rubus.storage.table.VacuumOptions.IndexCleanup;
import rubus.storage.table.VacuumThrottle;

/// The thresholds and limits that apply to one table: its storage parameters, or else the settings.
///
/// @param automatic whether the work is autovacuum's, to which alone the `autovacuum_` parameters apply
record Tuning(Map<String, String> parameters, SettingValues settings, boolean automatic) {
    private static final double NANOS_PER_MILLI = 1e6;

    /// A TOAST table that has no parameters of its own goes by its owner's, as far as autovacuum is concerned.
    static Tuning of(TableDescriptor table, FunctionContext context, boolean automatic) {
        TableDefinition owner = automatic && table.options().isEmpty() ? Tables.toastOwner(table, context) : null;
        return new Tuning(owner != null ? owner.options() : table.options(), context.settings(), automatic);
    }

    /// Whether a job of autovacuum that took this long is to be logged.
    boolean isLogged(Duration taken) {
        double least = number(LOG_AUTOVACUUM_MIN_DURATION.name(), (double)
                settings.get(LOG_AUTOVACUUM_MIN_DURATION).toMillis());
        return automatic && least >= 0 && (double) taken.toMillis() >= least;
    }

    boolean autovacuumIsEnabled() {
        return flag("autovacuum_enabled");
    }

    boolean truncates() {
        return flag("vacuum_truncate");
    }

    IndexCleanup indexCleanup() {
        String value = parameters.getOrDefault("vacuum_index_cleanup", "auto");
        return value.equalsIgnoreCase("auto")
                ? IndexCleanup.AUTO
                : flag("vacuum_index_cleanup") ? IndexCleanup.ON : IndexCleanup.OFF;
    }

    /// The count above which autovacuum acts on a table of `rows` rows; infinite if the base is negative.
    double threshold(Setting<Integer> base, Setting<Double> scaleFactor, double rows) {
        double least = number(base.name(), settings.get(base));
        return least < 0
                ? Double.POSITIVE_INFINITY
                : least + number(scaleFactor.name(), settings.get(scaleFactor)) * Math.max(0, rows);
    }

    /// The age at which a vacuum is forced. A table can only lower it.
    long forcingAge() {
        int limit = settings.get(AUTOVACUUM_FREEZE_MAX_AGE);
        return (long) Math.min(limit, number(AUTOVACUUM_FREEZE_MAX_AGE.name(), limit));
    }

    /// The limits are kept far enough below the forcing age that a forced vacuum always makes the table younger.
    FreezeLimits freezeLimits(long frozenXid) {
        double forcing = (double) forcingAge();
        return new FreezeLimits(
                frozenXid,
                (long) Math.min(number("autovacuum_freeze_min_age", settings.get(VACUUM_FREEZE_MIN_AGE)), forcing / 2),
                (long) Math.min(
                        number("autovacuum_freeze_table_age", settings.get(VACUUM_FREEZE_TABLE_AGE)), forcing * 0.95),
                (long) Math.max(settings.get(VACUUM_FAILSAFE_AGE), forcing * 1.05));
    }

    VacuumThrottle throttle() {
        Duration delay = settings.get(VACUUM_COST_DELAY);
        int limit = settings.get(VACUUM_COST_LIMIT);
        if (automatic) {
            double millis = number(
                    AUTOVACUUM_VACUUM_COST_DELAY.name(),
                    (double) settings.get(AUTOVACUUM_VACUUM_COST_DELAY).toNanos() / NANOS_PER_MILLI);
            int ownLimit =
                    (int) number(AUTOVACUUM_VACUUM_COST_LIMIT.name(), settings.get(AUTOVACUUM_VACUUM_COST_LIMIT));
            delay = millis < 0 ? delay : Duration.ofNanos((long) (millis * NANOS_PER_MILLI));
            limit = ownLimit > 0 ? ownLimit : limit;
        }
        return new VacuumThrottle(
                delay,
                limit,
                settings.get(VACUUM_COST_PAGE_HIT),
                settings.get(VACUUM_COST_PAGE_MISS),
                settings.get(VACUUM_COST_PAGE_DIRTY));
    }

    private double number(String parameter, double otherwise) {
        String value = automatic ? parameters.get(parameter) : null;
        return value == null ? otherwise : Double.parseDouble(value);
    }

    private boolean flag(String parameter) {
        return new StorageOption.Flag(parameter).valueIn(parameters, true);
    }
}
