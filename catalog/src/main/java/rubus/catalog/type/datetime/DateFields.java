package rubus.catalog.type.datetime;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import rubus.catalog.setting.DateStyle.Order;

/// Collects a date from numbers and month names, placing each number by what came before it and by the date order.
final class DateFields {
    private static final int UNSET = Integer.MIN_VALUE;
    private static final int LONGEST_MONTH = 31;
    private static final int LONGEST_YEAR = 366;
    private static final int DAY_OF_YEAR_DIGITS = 3;
    /// A two-digit year below this is in the 2000s, and any other in the 1900s.
    private static final int CENTURY_PIVOT = 70;

    private final Source source;
    private final Order order;

    private int year = UNSET;
    private int month = UNSET;
    private int day = UNSET;
    private int dayOfYear = UNSET;
    private boolean shortYear;
    private boolean namedMonth;
    /// Set when the date came whole, so that its year is astronomical and not subject to an era.
    private boolean exact;

    DateFields(Source source, Order order) {
        this.source = source;
        this.order = order;
    }

    boolean isEmpty() {
        return year == UNSET && month == UNSET && day == UNSET;
    }

    boolean hasMonthAndDay() {
        return (month != UNSET && day != UNSET) || dayOfYear != UNSET;
    }

    boolean isComplete() {
        return year != UNSET && hasMonthAndDay();
    }

    void setExactly(long date) {
        requireEmpty();
        LocalDate whole = Dates.toLocalDate(date);
        year = whole.getYear();
        month = whole.getMonthValue();
        day = whole.getDayOfMonth();
        exact = true;
    }

    /// Takes `yyyymmdd` or `yymmdd`.
    void setRunTogether(String digits) {
        requireEmpty();
        int yearDigits = digits.length() - 4;
        setYear(source.parseInt(digits.substring(0, yearDigits)), yearDigits);
        month = source.parseInt(digits.substring(yearDigits, yearDigits + 2));
        day = source.parseInt(digits.substring(yearDigits + 2));
    }

    void addMonthName(int number) {
        if (month != UNSET) {
            // In "8 January", the 8 was taken for a month.
            if (namedMonth || day != UNSET || month < 1 || month > LONGEST_MONTH) {
                throw source.badFormat();
            }
            day = month;
        }
        month = number;
        namedMonth = true;
    }

    void addNumber(String digits) {
        int value = source.parseInt(digits);
        boolean mustBeYear = digits.length() > 2;
        if (isComplete()) {
            throw source.badFormat();
        } else if (isEmpty()) {
            addFirstNumber(value, digits.length());
        } else if (month == UNSET) {
            if (day == UNSET && digits.length() == DAY_OF_YEAR_DIGITS && value >= 1 && value <= LONGEST_YEAR) {
                dayOfYear = value;
            } else {
                month = value;
            }
        } else if (day != UNSET || (year == UNSET && namedMonth && (mustBeYear || order == Order.YMD))) {
            setYear(value, digits.length());
        } else if (namedMonth && mustBeYear && shortYear) {
            // In "08-Jan-1999" under YMD, the 08 was taken for a year.
            day = year;
            setYear(value, digits.length());
        } else {
            day = value;
        }
    }

    /// Checks the fields that are there. Returns the date, which may be out of range, or 0 if it is incomplete.
    long resolve(boolean beforeChrist) {
        int fullYear = exact || year == UNSET ? year : astronomicalYear(beforeChrist);
        if (month == 0 || month > Interval.MONTHS_PER_YEAR || day == 0 || day > LONGEST_MONTH) {
            throw source.fieldOverflow().hint("Perhaps you need a different \"datestyle\" setting.");
        }
        if (!isComplete()) {
            return Reading.NO_DATE;
        }
        int calendarYear = Math.clamp(fullYear, Year.MIN_VALUE, Year.MAX_VALUE);
        if (dayOfYear != UNSET) {
            return Dates.of(LocalDate.ofYearDay(calendarYear, 1)) + dayOfYear - 1;
        }
        if (day > Month.of(month).length(Year.isLeap(calendarYear))) {
            throw source.fieldOverflow();
        }
        return Dates.of(LocalDate.of(calendarYear, month, day));
    }

    private void addFirstNumber(int value, int digits) {
        if (digits > 2 || order == Order.YMD) {
            setYear(value, digits);
        } else if (order == Order.DMY) {
            day = value;
        } else {
            month = value;
        }
    }

    private void setYear(int value, int digits) {
        year = value;
        shortYear = digits <= 2;
    }

    private int astronomicalYear(boolean beforeChrist) {
        if (shortYear && !beforeChrist) {
            return year + (year < CENTURY_PIVOT ? 2000 : 1900);
        }
        if (year == 0) {
            throw source.fieldOverflow();
        }
        return beforeChrist ? 1 - year : year;
    }

    private void requireEmpty() {
        if (!isEmpty()) {
            throw source.badFormat();
        }
    }
}
