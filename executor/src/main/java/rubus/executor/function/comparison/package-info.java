/// The comparison operators of every type, written once for each way in which values are held.
///
/// Begin with [ComparisonOperators].
@NullMarked
package rubus.executor.function.comparison;

import org.jspecify.annotations.NullMarked;
