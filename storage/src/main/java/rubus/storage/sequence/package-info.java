/// Counters that ignore transactions.
///
/// 1. A value is handed out only once the durable state is at or past it, so a crash may skip values but never repeats
///    one, whether or not the transaction that took it commits. Only a counter that wraps round is exempt.
/// 2. The durable state runs ahead of the true one, so most values cost no I/O and no log record.
/// 3. A clean shutdown stores the true state, and so skips nothing.
///
/// Begin with [SequenceCounter].
@NullMarked
package rubus.storage.sequence;

import org.jspecify.annotations.NullMarked;
