/// PostgreSQL's rules for types, as in chapter 10 of its manual: casts, the choice among overloads, polymorphism, and
/// the common type of several values. Nothing here knows about tables or scopes.
///
/// A string literal, NULL or a parameter has no type until its context gives it one. Such a value therefore travels as
/// an [Operand], and becomes an expression only when [Coercion] is told the type that is wanted.
///
/// Begin with [Operand] and [Coercion].
@NullMarked
package rubus.executor.analysis.typing;

import org.jspecify.annotations.NullMarked;
