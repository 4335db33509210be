/// The casts of strings and object identifiers, and those that change nothing but the type.
///
/// Casts through the text form and casts of arrays are not declared; the registry derives them.
@NullMarked
package rubus.executor.function.cast;

import org.jspecify.annotations.NullMarked;
