package rubus.catalog.setting;

import java.time.Duration;

/// What goes to the server's log, beside warnings and faults.
public final class LogSettings {
    public static final Setting<Duration> LOG_MIN_DURATION_STATEMENT = new Setting<>(
            "log_min_duration_statement",
            SettingTypes.duration(Unit.MILLISECONDS, -1, Integer.MAX_VALUE),
            Duration.ofMillis(-1),
            Setting.Context.SUPERUSER,
            "Logs each statement that runs at least this long. Zero logs all, and -1 none.");

    private LogSettings() {}
}
