/// Evaluates expressions over batches.
///
/// 1. An [Evaluator] touches only the selected rows, so a branch that a row does not take cannot fail for it.
/// 2. A part that depends on no row is evaluated when first needed, and again only once a [Slot] it reads changes.
/// 3. Evaluators keep their result vectors and are reused, so each belongs to one thread.
///
/// Begin with [ExpressionCompiler].
@NullMarked
package rubus.executor.expression;

import org.jspecify.annotations.NullMarked;
