/// The statements that are run without a plan, one class for each family.
///
/// A definition command first locks its table, then works out what the table's definition should become, and hands that
/// to the catalog. Everything that it does, to files too, is undone if its transaction or savepoint is rolled back.
///
/// Begin with [Definitions].
@NullMarked
package rubus.executor.command;

import org.jspecify.annotations.NullMarked;
