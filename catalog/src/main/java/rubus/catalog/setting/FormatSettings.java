package rubus.catalog.setting;

import static rubus.catalog.setting.Setting.Context.USER;
import static rubus.catalog.setting.Setting.Trait.LIST;
import static rubus.catalog.setting.Setting.Trait.REPORTED;
import static rubus.catalog.setting.Setting.Trait.SHAPES_PLANS;
import static rubus.catalog.setting.SettingTypes.TEXT;
import static rubus.catalog.setting.SettingTypes.choice;
import static rubus.catalog.setting.SettingTypes.integer;
import static rubus.catalog.setting.SettingTypes.only;

/// How values are printed and read. Literals are read during analysis, so these settings shape plans.
public final class FormatSettings {
    public enum IntervalStyle {
        POSTGRES,
        POSTGRES_VERBOSE,
        SQL_STANDARD,
        ISO_8601
    }

    public enum ByteaOutput {
        ESCAPE,
        HEX
    }

    public static final Setting<DateStyle> DATE_STYLE = new Setting<>(
            "DateStyle",
            DateStyle::parse,
            DateStyle.DEFAULT,
            USER,
            "The format of dates, and the order of the fields in an ambiguous one.",
            REPORTED,
            LIST,
            SHAPES_PLANS);

    public static final Setting<IntervalStyle> INTERVAL_STYLE = new Setting<>(
            "IntervalStyle",
            choice(IntervalStyle.class),
            IntervalStyle.POSTGRES,
            USER,
            "The format of intervals.",
            REPORTED,
            SHAPES_PLANS);

    public static final Setting<NamedZone> TIME_ZONE = new Setting<>(
            "TimeZone",
            NamedZone::parse,
            NamedZone.UTC,
            USER,
            "The time zone in which time stamps are printed and read.",
            REPORTED,
            SHAPES_PLANS);

    public static final Setting<Integer> EXTRA_FLOAT_DIGITS = new Setting<>(
            "extra_float_digits",
            integer(-15, 3),
            1,
            USER,
            "Above zero, floats print exactly; otherwise this is added to their usual number of digits.");

    public static final Setting<ByteaOutput> BYTEA_OUTPUT = new Setting<>(
            "bytea_output", choice(ByteaOutput.class), ByteaOutput.HEX, USER, "The format of bytea values.");

    public static final Setting<String> LC_MESSAGES = locale("lc_messages", "messages");
    public static final Setting<String> LC_MONETARY = locale("lc_monetary", "amounts of money");
    public static final Setting<String> LC_NUMERIC = locale("lc_numeric", "numbers");
    public static final Setting<String> LC_TIME = locale("lc_time", "dates and times");

    private FormatSettings() {}

    private static Setting<String> locale(String name, String subject) {
        SettingType<String> plain = only(TEXT, locale -> locale.matches("(?i)(C|POSIX)(\\.UTF-?8)?"));
        return new Setting<>(name, plain, "C.UTF-8", USER, "The locale of " + subject + ".");
    }
}
