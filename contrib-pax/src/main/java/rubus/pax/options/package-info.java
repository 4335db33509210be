/// What users choose: a table's options, a column's `ENCODING`, and the `pax.*` settings.
///
/// Files describe themselves, so every choice applies to files written afterwards and none needs a rewrite.
@NullMarked
package rubus.pax.options;

import org.jspecify.annotations.NullMarked;
