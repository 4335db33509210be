/// Runs plans, a batch at a time.
///
/// A [Pipeline] pushes the batches of a [Source] through a chain of [Operator]s, and can stop between any two. That is
/// all that portals, cursors and LIMIT need: nothing here has a thread of its own or a stack to save.
///
/// 1. Operators are built once for a plan and a session, and are opened and closed for each execution, so a point
///    query allocates next to nothing.
/// 2. No page is pinned between batches.
/// 3. Whatever grows with the input is counted against the statement's memory budget, and spills past it.
/// 4. Other threads run only within a [Team]'s call, so none is left running while a portal is suspended.
/// 5. An [EarlyFilter] only saves work: the rows are the same whether or not a scan applies it.
///
/// Begin with [Execution], then [PipelineBuilder].
@NullMarked
package rubus.executor.operator;

import org.jspecify.annotations.NullMarked;
