/// The system catalogs: heap tables on the coordinator, and the cache of what they say.
///
/// 1. DDL is ordinary writes to these tables, so it is as transactional and as durable as any other.
/// 2. They are read under the latest snapshot, and a whole definition under one.
/// 3. The shared cache holds only committed definitions. A transaction never looks there for what it has changed.
/// 4. A transaction evicts what it changed after its commit is visible and before its locks are released. So whoever
///    gets a conflicting lock afterwards finds the new definition.
/// 5. An entry that was read before an eviction is never added after it.
/// 6. Built-in relations are described by their declarations and have no stored rows in `pg_class`. That is what lets
///    the catalogs be read without reading the catalogs. Their files never change, and they are read without locks,
///    so nothing may truncate or rewrite them.
///
/// | Classes                  | Job                                                            |
/// |--------------------------|----------------------------------------------------------------|
/// | `...Tables`              | Declare the stored catalogs                                    |
/// | `...Rows`                | Turn one kind of definition into rows                          |
/// | `...Reader`, `...Writer` | Read a whole definition; write the difference between two      |
/// | `...Store`               | Keep rows, figures and counts, for all sessions                |
/// | `...Editor`              | What commands call: they lock names, write, and tell the cache |
///
/// Begin with [SystemCatalog], then [SessionCatalog] for reading and [CatalogEditor] for writing.
@NullMarked
package rubus.catalog.system;

import org.jspecify.annotations.NullMarked;
