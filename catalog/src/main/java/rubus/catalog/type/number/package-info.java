/// Booleans, integers, floats and `numeric`.
///
/// Text is read and written as bytes, with no object in between, whenever the digits fit in a long.
@NullMarked
package rubus.catalog.type.number;

import org.jspecify.annotations.NullMarked;
