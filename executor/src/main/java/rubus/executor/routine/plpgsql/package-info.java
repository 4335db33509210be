/// Runs PL/pgSQL.
///
/// A program is turned into [Step]s for one frame, so that running it looks nothing up. Its SQL is analyzed only when
/// it is reached, as the tables that it names may not exist before.
///
/// 1. Every loop checks for cancellation on each turn.
/// 2. A block with handlers runs in a subtransaction, which has ended, one way or the other, before a handler runs or
///    the block is left.
///
/// Begin with [Interpreter].
@NullMarked
package rubus.executor.routine.plpgsql;

import org.jspecify.annotations.NullMarked;
