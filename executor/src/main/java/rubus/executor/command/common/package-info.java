/// What every family of commands needs: the session, the objects that a statement names, and their options.
///
/// 1. A relation or schema that [Targets] returns is locked until the transaction ends.
///
/// Begin with [CommandContext] and [Targets].
@NullMarked
package rubus.executor.command.common;

import org.jspecify.annotations.NullMarked;
