/// Functions that take values of any type: those behind SQL's own syntax, and those that ask about a value.
@NullMarked
package rubus.executor.function.generic;

import org.jspecify.annotations.NullMarked;
