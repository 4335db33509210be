package rubus.catalog.type.datetime;

import static rubus.catalog.type.datetime.Interval.MONTHS_PER_YEAR;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_HOUR;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_MINUTE;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_SECOND;

import rubus.catalog.setting.FormatSettings.IntervalStyle;
import rubus.storage.vector.BytesBuilder;

/// Writes an interval as text.
///
/// | style            | example                                            |
/// |------------------|----------------------------------------------------|
/// | postgres         | `-1 years -2 mons +3 days -04:05:06`               |
/// | postgres_verbose | `@ 1 year 2 mons -3 days 4 hours 5 mins 6 secs ago` |
/// | sql_standard     | `-1-2 +3 -4:05:06`                                 |
/// | iso_8601         | `P-1Y-2M3DT-4H-5M-6S`                              |
final class IntervalPrinter {
    private final Interval value;
    private final BytesBuilder out;
    private final long years;
    private final long months;
    private final long hours;
    private final long minutes;
    private final long secondMicros;

    private boolean printedField;
    private boolean afterNegative;

    private IntervalPrinter(Interval value, BytesBuilder out) {
        this.value = value;
        this.out = out;
        years = value.months() / MONTHS_PER_YEAR;
        months = value.months() % MONTHS_PER_YEAR;
        hours = value.micros() / MICROS_PER_HOUR;
        minutes = value.micros() % MICROS_PER_HOUR / MICROS_PER_MINUTE;
        secondMicros = value.micros() % MICROS_PER_MINUTE;
    }

    static void print(Interval value, IntervalStyle style, BytesBuilder out) {
        IntervalPrinter printer = new IntervalPrinter(value, out);
        switch (style) {
            case POSTGRES -> printer.printPostgres();
            case POSTGRES_VERBOSE -> printer.printVerbose();
            case SQL_STANDARD -> printer.printStandard();
            case ISO_8601 -> printer.printIso();
        }
    }

    private void printPostgres() {
        postgresField(years, "year");
        postgresField(months, "mon");
        postgresField(value.days(), "day");
        if (value.micros() != 0 || !printedField) {
            beginPostgresField(value.micros());
            out.append(value.micros() < 0 ? "-" : "");
            DateTimePrinter.printTime(value.micros() < 0 ? -value.micros() : value.micros(), out);
        }
    }

    private void postgresField(long quantity, String unit) {
        if (quantity != 0) {
            beginPostgresField(quantity);
            out.append(quantity + " " + unit + (quantity == 1 ? "" : "s"));
        }
    }

    /// A positive field after a negative one shows its sign, or the standard's rule would read it as negative too.
    private void beginPostgresField(long quantity) {
        out.append((printedField ? " " : "") + (afterNegative && quantity > 0 ? "+" : ""));
        printedField = true;
        afterNegative = quantity < 0;
    }

    private void printVerbose() {
        long leading = value.months() != 0 ? value.months() : value.days() != 0 ? value.days() : value.micros();
        int sign = Long.signum(leading);
        out.append(sign == 0 ? "@ 0" : "@");
        verboseField(sign * years, "year");
        verboseField(sign * months, "mon");
        verboseField(sign * (long) value.days(), "day");
        verboseField(sign * hours, "hour");
        verboseField(sign * minutes, "min");
        if (secondMicros != 0) {
            out.append(" ");
            signedSeconds(sign * secondMicros);
            out.append(Math.abs(secondMicros) == MICROS_PER_SECOND ? " sec" : " secs");
        }
        out.append(sign < 0 ? " ago" : "");
    }

    private void verboseField(long quantity, String unit) {
        if (quantity != 0) {
            out.append(" " + quantity + " " + unit + (quantity == 1 ? "" : "s"));
        }
    }

    /// The standard has year-month and day-time intervals, with one sign. Any other value shows all three signs.
    private void printStandard() {
        boolean anyNegative = value.months() < 0 || value.days() < 0 || value.micros() < 0;
        boolean anyPositive = value.months() > 0 || value.days() > 0 || value.micros() > 0;
        boolean hasDayTime = value.days() != 0 || value.micros() != 0;
        String yearMonth = Math.abs(years) + "-" + Math.abs(months);
        long days = Math.abs((long) value.days());
        if ((anyNegative && anyPositive) || (value.months() != 0 && hasDayTime)) {
            out.append(sign(value.months()) + yearMonth + " " + sign(value.days()) + days + " " + sign(value.micros()));
            standardTime();
        } else if (hasDayTime) {
            out.append((anyNegative ? "-" : "") + (days != 0 ? days + " " : ""));
            standardTime();
        } else {
            out.append(value.months() == 0 ? "0" : (anyNegative ? "-" : "") + yearMonth);
        }
    }

    private void standardTime() {
        out.append(Math.abs(hours) + (Math.abs(minutes) < 10 ? ":0" : ":") + Math.abs(minutes) + ":");
        DateTimePrinter.appendSeconds(Math.abs(secondMicros), 2, out);
    }

    private static String sign(long quantity) {
        return quantity < 0 ? "-" : "+";
    }

    private void printIso() {
        out.append(value.equals(Interval.ZERO) ? "PT0S" : "P");
        isoField(years, "Y");
        isoField(months, "M");
        isoField(value.days(), "D");
        out.append(value.micros() != 0 ? "T" : "");
        isoField(hours, "H");
        isoField(minutes, "M");
        if (secondMicros != 0) {
            signedSeconds(secondMicros);
            out.append("S");
        }
    }

    private void isoField(long quantity, String designator) {
        if (quantity != 0) {
            out.append(quantity + designator);
        }
    }

    private void signedSeconds(long micros) {
        out.append(micros < 0 ? "-" : "");
        DateTimePrinter.appendSeconds(Math.abs(micros), 1, out);
    }
}
