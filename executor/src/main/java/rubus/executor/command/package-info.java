/// The statements that are run without a plan, one class for each family.
///
/// 1. A command locks an object before it reads the object's definition, and checks its permission both before and
///    after waiting for that lock.
/// 2. Everything that it does, to files too, is undone if its transaction or savepoint is rolled back.
///
/// | Package    | Holds                                                 |
/// |------------|-------------------------------------------------------|
/// | this one   | The dispatch, and commands for objects of any kind    |
/// | `type`     | Enums, domains and composite types                    |
/// | `relation` | Tables, views, and all that is in their definitions   |
/// | `routine`  | Functions and procedures                              |
/// | `sequence` | Sequences                                             |
/// | `removal`  | Dropping an object with what depends on it            |
/// | `common`   | The session as a command sees it, and finding objects |
///
/// Each uses only those below it. Begin with [Definitions].
@NullMarked
package rubus.executor.command;

import org.jspecify.annotations.NullMarked;
