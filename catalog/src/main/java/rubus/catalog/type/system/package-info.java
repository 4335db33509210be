/// The types of the system catalogs and system columns, and the pseudo-types.
@NullMarked
package rubus.catalog.type.system;

import org.jspecify.annotations.NullMarked;
