/// The list of the built-in types, [Types], and the [TypeRegistry] that finds them and those of plug-ins.
@NullMarked
package rubus.catalog.type.builtin;

import org.jspecify.annotations.NullMarked;
