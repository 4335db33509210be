package rubus.executor.function.formatting;

import java.util.List;

/// The keywords of a template for dates and times. Of two that begin alike, the longer comes first.
@SuppressWarnings("ImmutableEnumChecker") // The lists are immutable.
enum DateField {
    ERA(Calendar.ANY, 0, "A.D.", "B.C.", "AD", "BC"),
    MERIDIEM(Calendar.ANY, 0, "A.M.", "P.M.", "AM", "PM"),
    CENTURY(Calendar.ANY, 2, "CC"),
    DAY_NAME(Calendar.ANY, 0, "DAY", "Day", "DY", "Dy"),
    DAY_OF_YEAR(Calendar.GREGORIAN, 3, "DDD"),
    DAY(Calendar.GREGORIAN, 2, "DD"),
    DAY_OF_WEEK(Calendar.GREGORIAN, 1, "D"),
    FRACTION(Calendar.ANY, 6, "FF1", "FF2", "FF3", "FF4", "FF5", "FF6", "MS", "US"),
    EXACT(Calendar.ANY, 0, "FX"),
    HOUR_24(Calendar.ANY, 2, "HH24"),
    HOUR_12(Calendar.ANY, 2, "HH12", "HH"),
    ISO_DAY_OF_YEAR(Calendar.ISO, 3, "IDDD"),
    ISO_DAY_OF_WEEK(Calendar.ISO, 1, "ID"),
    ISO_WEEK(Calendar.ISO, 2, "IW"),
    ISO_YEAR(Calendar.ISO, 4, "IYYY", "IYY", "IY", "I"),
    JULIAN_DAY(Calendar.ANY, 1, "J"),
    MINUTE(Calendar.ANY, 2, "MI"),
    MONTH(Calendar.GREGORIAN, 2, "MM"),
    MONTH_NAME(Calendar.GREGORIAN, 0, "MONTH", "Month", "MON", "Mon"),
    OFFSET(Calendar.ANY, 0, "OF"),
    QUARTER(Calendar.ANY, 1, "Q"),
    ROMAN_MONTH(Calendar.GREGORIAN, 0, "RM"),
    SECOND_OF_DAY(Calendar.ANY, 1, "SSSSS", "SSSS"),
    SECOND(Calendar.ANY, 2, "SS"),
    ZONE_HOURS(Calendar.ANY, 0, "TZH"),
    ZONE_MINUTES(Calendar.ANY, 2, "TZM"),
    ZONE_NAME(Calendar.ANY, 0, "TZ"),
    WEEK(Calendar.GREGORIAN, 2, "WW"),
    WEEK_OF_MONTH(Calendar.GREGORIAN, 1, "W"),
    YEAR_WITH_COMMA(Calendar.GREGORIAN, 1, "Y,YYY"),
    YEAR(Calendar.GREGORIAN, 4, "YYYY", "YYY", "YY", "Y");

    /// The way of naming a day that a field belongs to. Input may not mix the two.
    enum Calendar {
        ANY,
        GREGORIAN,
        ISO
    }

    final Calendar calendar;

    /// How many digits it usually has; 0 if it does not begin with one.
    final int digits;

    /// Each may also be written in lower case.
    final List<String> spellings;

    DateField(Calendar calendar, int digits, String... spellings) {
        this.calendar = calendar;
        this.digits = digits;
        this.spellings = List.of(spellings);
    }
}
