/// Computes window functions over sorted rows, a page of rows at a time.
///
/// 1. Rows are numbered through the whole input, and a page may hold many partitions or part of one, so the work is
///    batched whatever their size.
/// 2. A frame is up to three ranges of rows, with the excluded rows between them. Neither end of a range ever moves
///    back, which is what makes sliding aggregates linear.
/// 3. A row is kept, in memory or on disk, until its partition has been given out.
///
/// Begin with [WindowEvaluation].
@NullMarked
package rubus.executor.window;

import org.jspecify.annotations.NullMarked;
