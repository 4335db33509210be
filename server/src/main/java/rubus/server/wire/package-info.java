/// Joins the wire protocol, which knows no SQL, to sessions, which know no bytes on the wire.
///
/// Requests pass through [SqlConversation] and answers through [WireFrontend]. Begin with [SqlService].
@NullMarked
package rubus.server.wire;

import org.jspecify.annotations.NullMarked;
