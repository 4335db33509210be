/// Sockets, login and the order of requests. What a request means is left to a [Service].
///
/// 1. A connection has one thread, which reads its requests, runs them and writes the answers, all as blocking code.
///    Nothing is handed between threads. [Wire] makes Netty work that way.
/// 2. Memory follows what a client has really sent, never a length that it merely claims, and a client that does not
///    read its answers stops the statement that produces them.
/// 3. Whatever a request throws becomes an error message. Only a broken stream ends the connection, and nothing that
///    happens on one connection ends another.
///
/// Begin with [Service] and [Conversation], then [Connection].
@NullMarked
package rubus.protocol.connection;

import org.jspecify.annotations.NullMarked;
