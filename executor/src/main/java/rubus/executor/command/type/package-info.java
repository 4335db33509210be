/// The commands for enums, domains and composite types.
///
/// 1. An enum label keeps its rank for life, so adding another leaves every index in order.
/// 2. A domain's new constraint is tried on the stored values, with their tables locked against writers, unless it is
///    `NOT VALID`.
///
/// Begin with [TypeCommands].
@NullMarked
package rubus.executor.command.type;

import org.jspecify.annotations.NullMarked;
