/// The server's certificate: the operator's, or one that it makes for itself. Begin with [TlsFiles].
@NullMarked
package rubus.server.tls;

import org.jspecify.annotations.NullMarked;
