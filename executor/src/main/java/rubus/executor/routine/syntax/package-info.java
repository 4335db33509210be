/// The bodies of routines as trees: PL/pgSQL's statements, and the SQL between them.
///
/// 1. Nothing here looks at the catalog, so a tree outlives any change of tables or types.
/// 2. Each piece of SQL knows the variables that are in sight of it. Which of its names mean them is settled when it
///    is analyzed.
/// 3. An error's position counts from the start of the body.
///
/// Begin with [ProgramParser] and [Instruction].
@NullMarked
package rubus.executor.routine.syntax;

import org.jspecify.annotations.NullMarked;
