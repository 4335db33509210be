package rubus.executor.session;

import java.net.InetSocketAddress;
import java.util.Map;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/// What a session is opened with, once the user's identity has been checked.
///
/// @param settings the names and values of the session's first settings
/// @param segment the only one that the session is to see, or −1 for all
/// @param address the client's, or null if it has none
/// @param tls null if the connection is not encrypted
public record Login(
        String user,
        String database,
        Map<String, String> settings,
        int segment,
        @Nullable InetSocketAddress address,
        @Nullable SSLSession tls) {}
