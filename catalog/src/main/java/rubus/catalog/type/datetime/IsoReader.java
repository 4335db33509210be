package rubus.catalog.type.datetime;

import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_SECOND;

import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.Ascii;
import rubus.storage.vector.Bytes;

/// The fast path for what programs write: `yyyy-mm-dd`, then perhaps ` hh:mm:ss`, a fraction, and `Z` or `±hh[:mm]`.
///
/// It reports no errors. Whatever it does not accept goes to [DateTimeDecoder], which agrees on all that it does.
final class IsoReader {
    private static final int DATE_END = 10;
    private static final int TIME_END = 19;
    private static final int SHORTEST_MONTH = 28;

    /// The days from 1 March of the year 0 to 2000-01-01, and one more because days count from 1.
    private static final int DAYS_BEFORE_EPOCH = 730_426;
    /// So negative that a sum with any valid fields stays negative.
    private static final int INVALID = -100_000;

    private IsoReader() {}

    static @Nullable Reading read(Bytes text) {
        if (text.length() < DATE_END || text.at(4) != '-' || text.at(7) != '-') {
            return null;
        }
        int year = pair(text, 0, 99) * 100 + pair(text, 2, 99);
        int month = pair(text, 5, 12);
        int day = pair(text, 8, 31);
        if (year < 1
                || month < 1
                || day < 1
                || (day > SHORTEST_MONTH && day > Month.of(month).length(Year.isLeap(year)))) {
            return null;
        }
        long date = dayNumber(year, month, day);
        return text.length() == DATE_END ? new Reading(date, 0, null) : readTime(text, date);
    }

    private static @Nullable Reading readTime(Bytes text, long date) {
        if (text.length() < TIME_END
                || (text.at(DATE_END) != ' ' && text.at(DATE_END) != 'T')
                || text.at(13) != ':'
                || text.at(16) != ':') {
            return null;
        }
        long seconds = pair(text, 11, 23) * 3600L + pair(text, 14, 59) * 60L + pair(text, 17, 59);
        if (seconds < 0) {
            return null;
        }
        long time = seconds * MICROS_PER_SECOND;
        int at = TIME_END;
        if (at < text.length() && text.at(at) == '.') {
            at++;
            for (long unit = MICROS_PER_SECOND / 10;
                    unit > 0 && at < text.length() && Ascii.isDigit(text.at(at));
                    unit /= 10) {
                time += unit * (text.at(at++) - '0');
            }
        }
        if (at == text.length()) {
            return new Reading(date, time, null);
        }
        ZoneOffset offset = readOffset(text.slice(at, text.length()));
        return offset == null ? null : new Reading(date, time, offset);
    }

    private static @Nullable ZoneOffset readOffset(Bytes text) {
        byte sign = text.at(0);
        if (text.length() == 1) {
            return sign == 'Z' ? ZoneOffset.UTC : null;
        }
        boolean hasMinutes = text.length() == 6 && text.at(3) == ':';
        if ((sign != '+' && sign != '-') || (text.length() != 3 && !hasMinutes)) {
            return null;
        }
        int minutes = pair(text, 1, 15) * 60 + (hasMinutes ? pair(text, 4, 59) : 0);
        return minutes < 0 ? null : ZoneOffset.ofTotalSeconds((sign == '-' ? -minutes : minutes) * 60);
    }

    private static int pair(Bytes text, int at, int greatest) {
        int value = (text.at(at) - '0') * 10 + (text.at(at + 1) - '0');
        return Ascii.isDigit(text.at(at)) && Ascii.isDigit(text.at(at + 1)) && value <= greatest ? value : INVALID;
    }

    /// Years begin in March here, so that a leap day is the last of its year and five months always have 153 days.
    private static int dayNumber(int year, int month, int day) {
        int years = month <= 2 ? year - 1 : year;
        int months = month <= 2 ? month + 9 : month - 3;
        return 365 * years + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day - DAYS_BEFORE_EPOCH;
    }
}
