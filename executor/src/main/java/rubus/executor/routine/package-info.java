/// Calls the functions, procedures and triggers that users have written.
///
/// 1. A routine runs on its session's thread, whatever its declaration says.
/// 2. A body is parsed once for a session. It is compiled once for each depth of recursion, and again when the catalog
///    or a setting that shapes plans has changed.
/// 3. A routine's settings and its owner's role hold from before its first name is looked up until it returns.
///
/// Begin with [RoutineRunner].
@NullMarked
package rubus.executor.routine;

import org.jspecify.annotations.NullMarked;
