/// What SQL knows of the append-optimized kinds of table: their access methods, catalogs and settings.
@NullMarked
package rubus.catalog.appendoptimized;

import org.jspecify.annotations.NullMarked;
