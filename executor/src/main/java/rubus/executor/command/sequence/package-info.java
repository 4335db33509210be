/// The commands for sequences, including those behind serial and identity columns.
///
/// 1. A sequence that a column owns has the schema and the owner of that column's table.
///
/// Begin with [SequenceCommands].
@NullMarked
package rubus.executor.command.sequence;

import org.jspecify.annotations.NullMarked;
