package rubus.catalog.type.datetime;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/// What a text said: a day, which may be out of range, a time of at most 24:00, and perhaps a zone.
record Reading(long date, long time, @Nullable ZoneId zone) {
    static final Reading NEGATIVE_INFINITY = new Reading(Long.MIN_VALUE, 0, null);
    static final Reading INFINITY = new Reading(Long.MAX_VALUE, 0, null);

    /// The day of a time that names none.
    static final long NO_DATE = Long.MAX_VALUE - 1;

    boolean isFinite() {
        return date != Long.MIN_VALUE && date != Long.MAX_VALUE;
    }
}
