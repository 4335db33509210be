/// Functions and operators on text and `bytea`.
///
/// 1. Text is valid UTF-8 and stays so. A search for its bytes can only match at the start of a character, so most
///    functions never decode it, and many results are slices of an argument.
/// 2. A result's length is checked before room is made for it.
///
/// Begin with [Substrings]. Pattern matching is in the package `pattern`.
@NullMarked
package rubus.executor.function.string;

import org.jspecify.annotations.NullMarked;
