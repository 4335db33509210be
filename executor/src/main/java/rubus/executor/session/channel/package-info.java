/// LISTEN and NOTIFY.
///
/// 1. Nothing takes effect before its transaction commits. Notifications are posted before its locks are released, so
///    those of transactions that wait for one another keep their order.
/// 2. A sender only fills inboxes. Each session writes to its own client, and only between transactions.
///
/// Begin with [SessionChannels].
@NullMarked
package rubus.executor.session.channel;

import org.jspecify.annotations.NullMarked;
