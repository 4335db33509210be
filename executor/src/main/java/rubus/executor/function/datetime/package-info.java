/// Functions and operators on dates, times and intervals.
///
/// 1. A timestamp with time zone is turned into the reading of a zone's clocks, worked on as a plain timestamp, and
///    turned back.
/// 2. An infinite date or timestamp passes through arithmetic unchanged.
/// 3. Dates and the two kinds of timestamp compare with each other through their implicit casts.
///
/// Begin with [TimestampArithmetic].
@NullMarked
package rubus.executor.function.datetime;

import org.jspecify.annotations.NullMarked;
