/// Arithmetic, casts and mathematical functions on integers, floats and `numeric`, and series of numbers.
///
/// Results, errors and the display scales of `numeric` are PostgreSQL's. `numeric` stays on scaled longs while the
/// values fit and falls back to `BigDecimal`, row by row, when they do not.
@NullMarked
package rubus.executor.function.number;

import org.jspecify.annotations.NullMarked;
