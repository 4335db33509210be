/// Functions, operators, casts and aggregates: how they are declared, found and called.
///
/// 1. A function is declared once, as an annotated static method on scalars. Its signature, its OID and its loop over a
///    batch all follow from that declaration.
/// 2. A [Kernel] has no state, so one serves every thread and every execution of a plan.
/// 3. Declaring is cheap. Nothing is linked or generated until a function is first bound.
///
/// To write a function, begin with [ScalarFunction]; to call one, with [FunctionRegistry].
@NullMarked
package rubus.catalog.function;

import org.jspecify.annotations.NullMarked;
