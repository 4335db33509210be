/// The messages of PostgreSQL's wire protocol, version 3.0, as bytes. Nothing here knows of sockets or of SQL.
///
/// Every message but a connection's first is a type byte, a length that counts itself, and a body. Integers are in
/// network order, and a string ends with a zero byte.
///
/// Begin with [MessageReader] and [MessageWriter].
@NullMarked
package rubus.protocol.message;

import org.jspecify.annotations.NullMarked;
