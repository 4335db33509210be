/// Sorting and holding more rows than fit in memory.
///
/// 1. Memory is reserved from a [MemoryBudget] before it is kept, and what the budget refuses goes to a temporary
///    file.
/// 2. Each user may keep a small minimum whatever the budget says, so that it always makes progress.
/// 3. Sorts compare keys as unsigned bytes, and are stable.
///
/// Begin with [ExternalSorter].
@NullMarked
package rubus.storage.sort;

import org.jspecify.annotations.NullMarked;
