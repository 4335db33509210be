package rubus.catalog.type.datetime;

import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_HOUR;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_MINUTE;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_SECOND;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.DateStyle;
import rubus.catalog.setting.DateStyle.Order;
import rubus.catalog.setting.DateStyle.Output;
import rubus.catalog.type.Ascii;
import rubus.storage.vector.BytesBuilder;

/// Writes dates, times and timestamps as text.
///
/// | format   | timestamp with time zone       |
/// |----------|--------------------------------|
/// | ISO      | `1997-12-17 07:37:16-08`       |
/// | SQL      | `12/17/1997 07:37:16 PST`      |
/// | Postgres | `Wed Dec 17 07:37:16 1997 PST` |
/// | German   | `17.12.1997 07:37:16 PST`      |
public final class DateTimePrinter {
    private static final int YEAR_DIGITS = 4;
    private static final DateStyle ISO = new DateStyle(Output.ISO, Order.MDY);

    private DateTimePrinter() {}

    static void printDate(int date, DateStyle style, BytesBuilder out) {
        if (!Dates.isFinite(date)) {
            appendInfinity(date, out);
            return;
        }
        LocalDate day = Dates.toLocalDate(date);
        appendDate(day, style, out);
        appendEra(day, out);
    }

    /// Writes `hh:mm:ss` and any fraction. The hours may exceed 24, and `micros` is read as unsigned.
    static void printTime(long micros, BytesBuilder out) {
        long hours = micros >= 0 ? micros / MICROS_PER_HOUR : Long.divideUnsigned(micros, MICROS_PER_HOUR);
        long withinHour = micros - hours * MICROS_PER_HOUR;
        Ascii.appendDigits(hours, 2, out);
        out.appendByte(':');
        Ascii.appendPair((int) (withinHour / MICROS_PER_MINUTE), out);
        out.appendByte(':');
        appendSeconds(withinHour % MICROS_PER_MINUTE, 2, out);
    }

    /// Writes a timestamp with time zone as seen in `zone`, or one without if there is no zone.
    static void printTimestamp(long timestamp, @Nullable ZoneId zone, DateStyle style, BytesBuilder out) {
        if (!Timestamps.isFinite(timestamp)) {
            appendInfinity(timestamp, out);
            return;
        }
        long local = zone == null ? timestamp : Timestamps.toLocal(timestamp, zone);
        LocalDate day = Dates.toLocalDate(Dates.ofTimestamp(local));
        if (style.output() == Output.POSTGRES) {
            appendInWords(day, Timestamps.timeOfDay(local), style.order(), out);
        } else {
            appendDate(day, style, out);
            out.appendByte(' ');
            printTime(Timestamps.timeOfDay(local), out);
        }
        if (zone != null && style.output() == Output.ISO) {
            appendOffset((int) ((local - timestamp) / MICROS_PER_SECOND), out);
        } else if (zone != null) {
            out.append(" " + TimeZones.abbreviation(timestamp, zone));
        }
        appendEra(day, out);
    }

    /// Writes a date in ISO 8601, whatever the session's style.
    public static void printIsoDate(int date, BytesBuilder out) {
        printDate(date, ISO, out);
    }

    /// Writes a timestamp as XML Schema has it: `1997-12-17T07:37:16-08:00`.
    public static void printIsoTimestamp(long timestamp, @Nullable ZoneId zone, BytesBuilder out) {
        if (!Timestamps.isFinite(timestamp)) {
            appendInfinity(timestamp, out);
            return;
        }
        long local = zone == null ? timestamp : Timestamps.toLocal(timestamp, zone);
        LocalDate day = Dates.toLocalDate(Dates.ofTimestamp(local));
        appendDate(day, ISO, out);
        out.appendByte('T');
        printTime(Timestamps.timeOfDay(local), out);
        if (zone != null) {
            String offset = offsetText(Timestamps.offsetAt(timestamp, zone));
            out.append(offset.contains(":") ? offset : offset + ":00");
        }
        appendEra(day, out);
    }

    public static String offsetText(int secondsEast) {
        BytesBuilder text = new BytesBuilder();
        appendOffset(secondsEast, text);
        return text.toString();
    }

    /// Writes non-negative microseconds as seconds, with no trailing zeros in the fraction.
    static void appendSeconds(long micros, int width, BytesBuilder out) {
        Ascii.appendDigits(micros / MICROS_PER_SECOND, width, out);
        long fraction = micros % MICROS_PER_SECOND;
        if (fraction != 0) {
            int digits = Timestamps.MAX_PRECISION;
            for (; fraction % 10 == 0; digits--) {
                fraction /= 10;
            }
            out.appendByte('.');
            Ascii.appendDigits(fraction, digits, out);
        }
    }

    private static void appendDate(LocalDate day, DateStyle style, BytesBuilder out) {
        Output format = style.output();
        if (format == Output.ISO) {
            appendYear(day, out);
            out.appendByte('-');
            Ascii.appendPair(day.getMonthValue(), out);
            out.appendByte('-');
            Ascii.appendPair(day.getDayOfMonth(), out);
            return;
        }
        char separator = format == Output.SQL ? '/' : format == Output.GERMAN ? '.' : '-';
        boolean dayFirst = format == Output.GERMAN || style.order() == Order.DMY;
        Ascii.appendDigits(dayFirst ? day.getDayOfMonth() : day.getMonthValue(), 2, out);
        out.appendByte(separator);
        Ascii.appendDigits(dayFirst ? day.getMonthValue() : day.getDayOfMonth(), 2, out);
        out.appendByte(separator);
        appendYear(day, out);
    }

    private static void appendInWords(LocalDate day, long time, Order order, BytesBuilder out) {
        String month = shortName(day.getMonth());
        String number = (day.getDayOfMonth() < 10 ? "0" : "") + day.getDayOfMonth();
        out.append(shortName(day.getDayOfWeek()) + " ");
        out.append(order == Order.DMY ? number + " " + month + " " : month + " " + number + " ");
        printTime(time, out);
        out.appendByte(' ');
        appendYear(day, out);
    }

    private static String shortName(Enum<?> monthOrWeekday) {
        String name = monthOrWeekday.name();
        return name.charAt(0) + name.substring(1, 3).toLowerCase(Locale.ROOT);
    }

    private static void appendOffset(int secondsEast, BytesBuilder out) {
        int seconds = Math.abs(secondsEast);
        out.appendByte(secondsEast < 0 ? '-' : '+');
        Ascii.appendDigits(seconds / 3600, 2, out);
        if (seconds % 3600 != 0) {
            out.appendByte(':');
            Ascii.appendDigits(seconds / 60 % 60, 2, out);
        }
        if (seconds % 60 != 0) {
            out.appendByte(':');
            Ascii.appendDigits(seconds % 60, 2, out);
        }
    }

    private static void appendYear(LocalDate day, BytesBuilder out) {
        Ascii.appendDigits(day.getYear() > 0 ? day.getYear() : 1 - day.getYear(), YEAR_DIGITS, out);
    }

    private static void appendEra(LocalDate day, BytesBuilder out) {
        if (day.getYear() <= 0) {
            out.append(" BC");
        }
    }

    private static void appendInfinity(long sign, BytesBuilder out) {
        out.append(sign < 0 ? "-infinity" : "infinity");
    }
}
