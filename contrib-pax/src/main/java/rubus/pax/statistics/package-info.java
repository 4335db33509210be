/// What is recorded about a column's values in each group and file: NULLs, bounds, a sum and a bloom filter.
///
/// 1. Bounds and hashes are the type's own, so they agree with its comparisons on NaN, −0, padding and scale.
/// 2. A figure may be missing, which proves nothing. One that is there is true of every row that was ever written, so
///    deletes leave it a valid bound.
///
/// Begin with [StatisticsCollector].
@NullMarked
package rubus.pax.statistics;

import org.jspecify.annotations.NullMarked;
