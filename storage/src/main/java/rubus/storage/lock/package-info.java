/// Locks on relations, transactions and other objects, with PostgreSQL's modes, queues and deadlock detection.
///
/// 1. A session counts its own locks in its [LockOwner], so only the first request for a lock goes further.
/// 2. A weak lock on a relation is only noted in its owner, while nobody wants a strong one. Whoever does first closes
///    that fast path for the relation and then moves every such note into the table.
/// 3. The table of all other locks has one mutex, which is taken before an owner's.
///
/// Begin with [LockOwner].
@NullMarked
package rubus.storage.lock;

import org.jspecify.annotations.NullMarked;
