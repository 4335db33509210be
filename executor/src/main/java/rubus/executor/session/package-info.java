/// Sessions: what happens between a request's arrival and its answer, whatever carries them.
///
/// 1. A session has one thread. Other threads see only its [rubus.executor.session.activity.SessionHandle].
/// 2. Every statement runs in a transaction. Unless the client has said BEGIN, it ends with the Query message or at the
///    next Sync. [TransactionBlock] has the states.
/// 3. After any exception the caller calls [Session#abort], which releases locks at once and leaves the session fit for
///    the next request. So code below need not undo what a rollback will.
/// 4. The end of a statement is reported only after the commit that it implies has succeeded.
///
/// Begin with [Session]. [Instance] holds what sessions share.
@NullMarked
package rubus.executor.session;

import org.jspecify.annotations.NullMarked;
