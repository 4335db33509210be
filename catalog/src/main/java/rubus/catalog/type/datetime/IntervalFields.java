package rubus.catalog.type.datetime;

import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_HOUR;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_MINUTE;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The fields that an interval type keeps, as in `INTERVAL DAY TO MINUTE`.
///
/// The type modifier holds the fields' mask in its upper 16 bits, and the seconds' precision, or 0xFFFF, below.
public enum IntervalFields {
    ALL(0x7FFF, TimeField.SECOND),
    YEAR(0x0004, TimeField.YEAR),
    MONTH(0x0002, TimeField.MONTH),
    DAY(0x0008, TimeField.DAY),
    HOUR(0x0400, TimeField.HOUR),
    MINUTE(0x0800, TimeField.MINUTE),
    SECOND(0x1000, TimeField.SECOND),
    YEAR_TO_MONTH(0x0006, TimeField.MONTH),
    DAY_TO_HOUR(0x0408, TimeField.HOUR),
    DAY_TO_MINUTE(0x0C08, TimeField.MINUTE),
    DAY_TO_SECOND(0x1C08, TimeField.SECOND),
    HOUR_TO_MINUTE(0x0C00, TimeField.MINUTE),
    HOUR_TO_SECOND(0x1C00, TimeField.SECOND),
    MINUTE_TO_SECOND(0x1800, TimeField.SECOND);

    private final int mask;
    private final TimeField least;

    IntervalFields(int mask, TimeField least) {
        this.mask = mask;
        this.least = least;
    }

    public int mask() {
        return mask;
    }

    static @Nullable IntervalFields ofMask(int mask) {
        for (IntervalFields fields : values()) {
            if (fields.mask == mask) {
                return fields;
            }
        }
        return null;
    }

    static IntervalFields ofTypmod(int typmod) {
        IntervalFields fields = ofMask(typmod >> Short.SIZE);
        return fields != null ? fields : ALL;
    }

    /// The digits of a second that the type modifier keeps, or -1 if it does not say.
    static int precision(int typmod) {
        return (short) typmod;
    }

    /// Drops what is finer than the type modifier's last field, and rounds the seconds to its precision.
    static Interval coerce(Interval value, int typmod) {
        if (typmod < 0) {
            return value;
        }
        int months = value.months();
        long micros = value.micros();
        try {
            return switch (ofTypmod(typmod).least) {
                case YEAR -> new Interval(months - months % Interval.MONTHS_PER_YEAR, 0, 0);
                case MONTH -> new Interval(months, 0, 0);
                case DAY -> new Interval(months, value.days(), 0);
                case HOUR -> new Interval(months, value.days(), micros - micros % MICROS_PER_HOUR);
                case MINUTE -> new Interval(months, value.days(), micros - micros % MICROS_PER_MINUTE);
                default -> new Interval(months, value.days(), Timestamps.round(micros, precision(typmod)));
            };
        } catch (ArithmeticException _) {
            throw Interval.outOfRange();
        }
    }

    /// The type modifier for these fields. A precision of -1 sets no limit.
    int typmod(int precision) {
        return this == ALL && precision < 0 ? -1 : mask << Short.SIZE | (precision & 0xFFFF);
    }

    /// What follows `interval` in the type's name.
    String suffix() {
        return this == ALL ? "" : " " + name().replace('_', ' ').toLowerCase(Locale.ROOT);
    }

    /// The unit of a number that has none.
    TimeField least() {
        return least;
    }
}
