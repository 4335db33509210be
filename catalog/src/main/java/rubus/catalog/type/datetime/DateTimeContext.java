package rubus.catalog.type.datetime;

import java.time.ZoneId;
import rubus.catalog.setting.DateStyle;
import rubus.catalog.setting.FormatSettings.IntervalStyle;

/// What reading and writing dates and times need to know of the session.
public interface DateTimeContext {
    ZoneId timeZone();

    DateStyle dateStyle();

    IntervalStyle intervalStyle();

    /// The meaning of `now`, as a timestamp with time zone.
    long transactionStartTime();
}
