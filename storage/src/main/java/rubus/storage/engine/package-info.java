/// Opens a data directory, recovers it, checkpoints it and closes it.
///
/// | path                      | contents                                        |
/// |---------------------------|-------------------------------------------------|
/// | `rubus.lock`              | locked while a server has the directory         |
/// | `global/pg_control`       | the format version and the last checkpoint      |
/// | `global/pg_activity`      | the tables' counters, while no server runs      |
/// | `global/`, `base/`        | the catalogs                                    |
/// | `segments/i/base/`        | segment i of the tables and indexes             |
/// | `pg_wal/`                 | the write-ahead log                             |
/// | `pg_xact/`                | the commit log                                  |
/// | `pg_distributedlog/`      | the distributed ids of committed transactions   |
/// | `pg_multixact/`           | the updaters of rows that were also locked      |
/// | `pgsql_tmp/`              | what queries spill                              |
///
/// There is no flag for a clean shutdown. Opening always replays the log from the last checkpoint and then takes a new
/// one; after a shutdown there is nothing to replay.
///
/// Begin with [StorageEngine].
@NullMarked
package rubus.storage.engine;

import org.jspecify.annotations.NullMarked;
