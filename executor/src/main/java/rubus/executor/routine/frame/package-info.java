/// What a running routine is made of, in any language: its variables, and the SQL that reads them.
///
/// 1. A [Frame] serves one call at a time and is then used again, with all that has been compiled for it. A recursive
///    call gets another. So compiled code points straight at its variables.
/// 2. A variable owns its value. Nothing else points into it once an evaluation is over.
/// 3. In a volatile routine each statement has a snapshot of its own and sees what the earlier ones did. In any other,
///    all have the caller's, and none may write.
///
/// Begin with [Frame], then [EmbeddedStatement] and [Computation].
@NullMarked
package rubus.executor.routine.frame;

import org.jspecify.annotations.NullMarked;
