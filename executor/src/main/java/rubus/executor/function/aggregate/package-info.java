/// The built-in aggregates.
///
/// Those that analytic queries lean on (`count`, `sum`, `avg`, and `min` and `max` of anything held as a long) keep all
/// groups' states in primitive arrays and have loops of their own. The rest keep a [GroupState] object for each group.
///
/// Begin with [Aggregates].
@NullMarked
package rubus.executor.function.aggregate;

import org.jspecify.annotations.NullMarked;
