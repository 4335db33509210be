/// Text and byte strings. Text is UTF-8 and sorts by code point, which is the order of its bytes.
@NullMarked
package rubus.catalog.type.string;

import org.jspecify.annotations.NullMarked;
