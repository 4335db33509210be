/// The commands for functions and procedures. `rubus.executor.routine` runs them.
///
/// 1. A replacement keeps the OID, the inputs and the result, so whatever calls the routine stays valid.
/// 2. A change locks out other changes, and not calls.
///
/// Begin with [RoutineCommands].
@NullMarked
package rubus.executor.command.routine;

import org.jspecify.annotations.NullMarked;
