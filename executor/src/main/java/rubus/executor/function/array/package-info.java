/// Functions and operators on arrays. An array without elements has no dimensions, and so no bounds.
///
/// Begin with [ArrayDimensions].
@NullMarked
package rubus.executor.function.array;

import org.jspecify.annotations.NullMarked;
