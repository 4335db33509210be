package rubus.catalog.type.datetime;

import static rubus.catalog.type.datetime.Interval.DAYS_PER_MONTH;
import static rubus.catalog.type.datetime.Interval.MONTHS_PER_YEAR;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_DAY;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_HOUR;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_MINUTE;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_SECOND;

/// Adds up the quantities in an interval's text.
///
/// A fraction of a year rounds to months. A fraction of a month or week spills into days, and one of a day into time.
final class IntervalBuilder {
    private static final int DAYS_PER_WEEK = 7;

    private final Source source;
    private int years;
    private int months;
    private int days;
    private long micros;

    IntervalBuilder(Source source) {
        this.source = source;
    }

    /// Adds `whole + fraction` of a unit, where both have the same sign.
    void add(long whole, double fraction, TimeField unit) {
        try {
            switch (unit) {
                case MICROSECOND -> addMicros(whole, fraction, 1);
                case MILLISECOND -> addMicros(whole, fraction, MICROS_PER_SECOND / 1000);
                case SECOND -> addMicros(whole, fraction, MICROS_PER_SECOND);
                case MINUTE -> addMicros(whole, fraction, MICROS_PER_MINUTE);
                case HOUR -> addMicros(whole, fraction, MICROS_PER_HOUR);
                case DAY -> addDays(whole, fraction, 1);
                case WEEK -> addDays(whole, fraction, DAYS_PER_WEEK);
                case MONTH -> {
                    months = Math.addExact(months, Math.toIntExact(whole));
                    addDays(0, fraction, DAYS_PER_MONTH);
                }
                case YEAR -> addYears(whole, fraction, 1);
                case DECADE -> addYears(whole, fraction, 10);
                case CENTURY -> addYears(whole, fraction, 100);
                case MILLENNIUM -> addYears(whole, fraction, 1000);
                default -> throw source.badFormat();
            }
        } catch (ArithmeticException _) {
            throw source.fieldOverflow();
        }
    }

    void negate() {
        try {
            years = Math.negateExact(years);
            months = Math.negateExact(months);
            days = Math.negateExact(days);
            micros = Math.negateExact(micros);
        } catch (ArithmeticException _) {
            throw source.fieldOverflow();
        }
    }

    Interval build() {
        return Interval.checked((long) years * MONTHS_PER_YEAR + months, days, micros);
    }

    private void addYears(long whole, double fraction, int scale) {
        years = Math.addExact(years, Math.multiplyExact(Math.toIntExact(whole), scale));
        months = Math.addExact(months, (int) Math.rint(fraction * scale * MONTHS_PER_YEAR));
    }

    private void addDays(long whole, double fraction, int scale) {
        double extra = fraction * scale;
        days = Math.addExact(days, Math.addExact(Math.multiplyExact(Math.toIntExact(whole), scale), (int) extra));
        addMicros(0, extra % 1, MICROS_PER_DAY);
    }

    private void addMicros(long whole, double fraction, long scale) {
        double extra = fraction * scale;
        long rounded = (long) extra + (long) Math.rint(extra % 1);
        micros = Math.addExact(micros, Math.addExact(Math.multiplyExact(whole, scale), rounded));
    }
}
