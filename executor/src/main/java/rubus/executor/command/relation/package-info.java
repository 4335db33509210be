/// The commands for tables and views, and for the columns, constraints, indexes, triggers and partitions in their
/// definitions.
///
/// 1. A command works out what the immutable definition should become, and hands that to the catalog.
/// 2. A rewrite copies the rows into new files, so a rollback finds the old ones as they were.
/// 3. A partition has its parent's columns, and a copy of each check, index, foreign key and row trigger.
///
/// `New...` classes turn syntax into descriptors, and `...Changes` carry out the actions of ALTER TABLE.
/// [TableContents] reads and copies the rows. Begin with [CreateTableCommand] and [AlterTableCommand].
@NullMarked
package rubus.executor.command.relation;

import org.jspecify.annotations.NullMarked;
