/// The built-in functions, operators, casts and aggregates, a subpackage for each family.
///
/// [BuiltinFunctions] lists them; `rubus.catalog.function.ScalarFunction` says how one is written.
@NullMarked
package rubus.executor.function;

import org.jspecify.annotations.NullMarked;
