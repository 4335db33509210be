/// Functions that tell about the objects in the catalog: their names, definitions and sizes.
///
/// As in PostgreSQL, one that is given the OID of no object returns NULL, because a query over `pg_class` can meet a
/// table that has been dropped since its snapshot. Begin with [ObjectNames].
@NullMarked
package rubus.executor.function.catalog;

import org.jspecify.annotations.NullMarked;
