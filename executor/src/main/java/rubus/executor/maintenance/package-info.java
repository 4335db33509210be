/// Looking after tables: VACUUM, ANALYZE, CLUSTER and REINDEX, by command or in the background.
///
/// 1. Each table is dealt with in a transaction of its own where the command allows, so that no lock or snapshot is
///    held for longer than that table takes.
/// 2. A rewrite fills new files and points the catalog at them in one transaction, so a crash leaves the old or the
///    new.
///
/// Begin with [MaintenanceCommands] and [Autovacuum].
@NullMarked
package rubus.executor.maintenance;

import org.jspecify.annotations.NullMarked;
