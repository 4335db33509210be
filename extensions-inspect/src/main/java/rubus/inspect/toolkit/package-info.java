/// The `gp_toolkit` schema: functions that show the bookkeeping of append-optimized tables, and views of the sizes,
/// bloat and skew of all tables.
///
/// The functions answer under the caller's snapshot. The views lock one table at a time and let go of it again, so
/// that reading them holds up nobody for long. Begin with [SegmentFunctions] and [SizeViews].
@NullMarked
package rubus.inspect.toolkit;

import org.jspecify.annotations.NullMarked;
