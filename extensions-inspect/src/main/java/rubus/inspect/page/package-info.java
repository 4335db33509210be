/// `pageinspect`. A page arrives as a `bytea` and may be any bytes at all, so every offset in it is checked before it
/// is used. Begin with [RawPageFunctions].
@NullMarked
package rubus.inspect.page;

import org.jspecify.annotations.NullMarked;
