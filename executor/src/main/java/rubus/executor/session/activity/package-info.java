/// Sessions as other threads see them: who is connected, what each is doing, and how to stop it.
///
/// 1. Nothing here runs SQL or touches a transaction. A session is stopped by a request that its own thread acts on.
/// 2. A session that sets no timeout pays nothing for them.
///
/// Begin with [SessionHandle].
@NullMarked
package rubus.executor.session.activity;

import org.jspecify.annotations.NullMarked;
