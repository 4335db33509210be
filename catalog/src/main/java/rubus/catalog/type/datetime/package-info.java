/// The date, time and interval types: the calendar, time zones, and their text forms.
///
/// 1. A date counts days and a timestamp counts microseconds, both from 2000-01-01 in the proleptic Gregorian calendar.
///    A time counts microseconds from midnight.
/// 2. The least and greatest integer of a date or timestamp stand for the infinities, so values order as integers do.
/// 3. A timestamp with time zone is the timestamp in UTC. The session's zone matters only on the way in and out.
///
/// Begin with [Timestamps] and [DateTimeParser].
@NullMarked
package rubus.catalog.type.datetime;

import org.jspecify.annotations.NullMarked;
