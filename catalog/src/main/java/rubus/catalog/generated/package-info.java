/// The system relations that store nothing. Their rows are made, each time that they are read, from the declarations of
/// types, functions and access methods, or from the session's view of the catalog. So a new function needs no
/// migration of existing data directories.
///
/// Views that SQL can express, all of `information_schema` among them, are written in it; see [ViewScripts].
///
/// Their columns and OIDs are PostgreSQL 15's. Begin with [GeneratedCatalogs].
@NullMarked
package rubus.catalog.generated;

import org.jspecify.annotations.NullMarked;
