package rubus.catalog.type.datetime;

import static rubus.storage.error.SqlState.DATETIME_FIELD_OVERFLOW;
import static rubus.storage.error.SqlState.INTERVAL_FIELD_OVERFLOW;
import static rubus.storage.error.SqlState.INVALID_DATETIME_FORMAT;
import static rubus.storage.error.SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rubus.storage.error.SqlException;

/// A text that is being read as a value of the named type, and the errors that quote it.
record Source(String text, String typeName) {
    static final String INTERVAL = "interval";

    SqlException badFormat() {
        return new SqlException(
                INVALID_DATETIME_FORMAT, "invalid input syntax for type " + typeName + ": \"" + text + "\"");
    }

    SqlException fieldOverflow() {
        return typeName.equals(INTERVAL)
                ? new SqlException(INTERVAL_FIELD_OVERFLOW, "interval field value out of range: \"" + text + "\"")
                : new SqlException(DATETIME_FIELD_OVERFLOW, "date/time field value out of range: \"" + text + "\"");
    }

    SqlException offsetOverflow() {
        return new SqlException(
                INVALID_TIME_ZONE_DISPLACEMENT_VALUE, "time zone displacement out of range: \"" + text + "\"");
    }

    SqlException outOfRange(String what) {
        return new SqlException(DATETIME_FIELD_OVERFLOW, what + " out of range: \"" + text + "\"");
    }

    /// Matches a part of the text that must have the given form.
    Matcher match(Pattern form, String part) {
        Matcher matcher = form.matcher(part);
        if (!matcher.matches()) {
            throw badFormat();
        }
        return matcher;
    }

    /// Reads digits, and perhaps a sign, that a pattern has already matched.
    long parseLong(String digits) {
        try {
            return Long.parseLong(digits);
        } catch (NumberFormatException _) {
            throw fieldOverflow();
        }
    }

    int parseInt(String digits) {
        long value = parseLong(digits);
        if (value != (int) value) {
            throw fieldOverflow();
        }
        return (int) value;
    }

    /// The value of a decimal point and the digits after it, if any.
    static double fraction(String pointAndDigits) {
        return pointAndDigits.length() > 1 ? Double.parseDouble(pointAndDigits) : 0;
    }

    static long fractionInMicros(String pointAndDigits) {
        return (long) Math.rint(fraction(pointAndDigits) * Timestamps.MICROS_PER_SECOND);
    }
}
