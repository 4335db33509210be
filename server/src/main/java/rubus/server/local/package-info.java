/// Sessions that the server opens with itself, without a socket. Begin with [LocalSession].
@NullMarked
package rubus.server.local;

import org.jspecify.annotations.NullMarked;
