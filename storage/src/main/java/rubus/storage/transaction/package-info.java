/// Transactions, their ids, snapshots and outcomes.
///
/// 1. A commit is logged, flushed, entered in the commit log, made visible, and only then releases its locks.
/// 2. An abort is not logged. A transaction of an earlier run that has no commit record is aborted.
/// 3. An id is never issued twice: ids are reserved in the log, in steps, before any of them is used.
/// 4. The set of running transactions is an immutable value that is replaced whenever a writer ends. Taking a snapshot
///    is reading that value, so a transaction that only reads takes no shared lock and writes nothing.
/// 5. A file that a transaction creates or drops has a fate in the log until it has been carried out, so a crash leaves
///    no orphan.
///
/// Begin with [Transaction].
@NullMarked
package rubus.storage.transaction;

import org.jspecify.annotations.NullMarked;
