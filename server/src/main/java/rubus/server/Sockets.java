package rubus.server;

import static rubus.catalog.function.FunctionContext.COORDINATOR;
import static rubus.catalog.setting.ConnectionSettings.AUTHENTICATION_TIMEOUT;
import static rubus.catalog.setting.ConnectionSettings.LISTEN_ADDRESSES;
import static rubus.catalog.setting.ConnectionSettings.MAX_CONNECTIONS;
import static rubus.catalog.setting.ConnectionSettings.PORT;
import static rubus.catalog.setting.ConnectionSettings.UNIX_SOCKET_DIRECTORIES;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rubus.catalog.setting.ConnectionSettings;
import rubus.catalog.setting.SettingValues;
import rubus.protocol.connection.Encryption;
import rubus.protocol.connection.Listener;
import rubus.protocol.connection.Service;
import rubus.protocol.connection.WireServer;

/// Where a server listens: port P for the coordinator and P+2+i for segment i, each on every address and as a Unix
/// socket in every directory that allows one.
final class Sockets implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Sockets.class);
    private static final int MAX_PORT = 65_535;
    private static final int FREE_PORT_ATTEMPTS = 50;

    /// Connections beyond `max_connections`: those that are logging in, cancelling, or being told that there is no
    /// room.
    private static final int SPARE_CONNECTIONS = 100;

    private record Bound(Listener listener, int segment) {}

    private final WireServer server;
    private final List<String> hosts;
    private final List<Bound> bound = new ArrayList<>();
    private final List<Path> directories = new ArrayList<>();
    private int port;

    /// Binds the sockets. No connection is accepted before [#serve].
    Sockets(SettingValues settings, int segments, @Nullable Encryption encryption) {
        server = new WireServer(
                2 * settings.get(MAX_CONNECTIONS) + SPARE_CONNECTIONS,
                settings.get(AUTHENTICATION_TIMEOUT),
                encryption);
        hosts = hosts(settings);
        try {
            if (hosts.isEmpty()) {
                throw new StartupException("listen_addresses names no address");
            }
            bindPorts(settings.get(PORT), segments);
            items(settings.get(UNIX_SOCKET_DIRECTORIES)).forEach(directory -> bindUnixSockets(Path.of(directory)));
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    static List<String> hosts(SettingValues settings) {
        return items(settings.get(LISTEN_ADDRESSES));
    }

    static boolean isOnlyLoopback(SettingValues settings) {
        return hosts(settings).stream()
                .flatMap(host -> resolve(host).stream())
                .allMatch(InetAddress::isLoopbackAddress);
    }

    static boolean isWildcard(String host) {
        return List.of("*", "0.0.0.0", "::").contains(host);
    }

    int port() {
        return port;
    }

    int port(int segment) {
        return ConnectionSettings.portOf(port, segment);
    }

    /// A name by which a client on this machine reaches the server.
    String host() {
        return isWildcard(hosts.getFirst()) ? "localhost" : hosts.getFirst();
    }

    /// Those that have the Unix sockets.
    List<Path> directories() {
        return List.copyOf(directories);
    }

    void serve(IntFunction<Service> serviceOfSegment) {
        bound.forEach(socket -> socket.listener.serve(serviceOfSegment.apply(socket.segment)));
    }

    @Override
    public void close() {
        server.close();
    }

    private void bindPorts(int requested, int segments) {
        for (int attempt = 1; ; attempt++) {
            port = requested;
            try {
                bindPort(COORDINATOR);
                bindSegmentPorts(segments, segments == 1 && requested != 0);
                return;
            } catch (BindException e) {
                if (requested != 0 || attempt == FREE_PORT_ATTEMPTS) {
                    throw new StartupException(
                            e.getMessage()
                                    + (String.valueOf(e.getMessage()).contains("in use")
                                            ? "; stop what is using the port, or choose another with --port"
                                            : ""),
                            e);
                }
                bound.forEach(socket -> socket.listener.close());
                bound.clear();
            }
        }
    }

    private void bindSegmentPorts(int segments, boolean optional) throws BindException {
        for (int segment = 0; segment < segments; segment++) {
            try {
                bindPort(segment);
            } catch (BindException e) {
                if (!optional) {
                    throw e;
                }
                LOG.warn("{}; starting without utility connections", e.getMessage());
            }
        }
    }

    /// A host's further addresses are a bonus: `localhost` may stand for `::1` on a machine without IPv6.
    private void bindPort(int segment) throws BindException {
        if (port(segment) > MAX_PORT) {
            throw new BindException("segment " + segment + " would need port " + port(segment) + ", which is too high");
        }
        for (String host : hosts) {
            List<InetAddress> addresses = resolve(host);
            for (InetAddress address : addresses) {
                try {
                    Listener listener = server.listen(new InetSocketAddress(address, port(segment)));
                    bound.add(new Bound(listener, segment));
                    port = port == 0 ? listener.port() : port;
                } catch (IOException e) {
                    if (address.equals(addresses.getFirst())) {
                        throw new BindException(
                                "could not listen on %s port %d: %s".formatted(host, port(segment), e.getMessage()));
                    }
                }
            }
        }
    }

    private void bindUnixSockets(Path directory) {
        if (!Files.isDirectory(directory) || !Files.isWritable(directory)) {
            return;
        }
        for (int segment : bound.stream().map(Bound::segment).distinct().toList()) {
            try {
                bound.add(new Bound(server.listen(directory, port(segment)), segment));
                if (segment == COORDINATOR) {
                    directories.add(directory);
                }
            } catch (IOException e) {
                LOG.warn(
                        "could not make a Unix socket for port {} in {}: {}", port(segment), directory, e.getMessage());
            }
        }
    }

    private static List<InetAddress> resolve(String host) {
        try {
            return host.equals("*")
                    ? List.of(new InetSocketAddress(0).getAddress())
                    : List.of(InetAddress.getAllByName(host));
        } catch (UnknownHostException e) {
            throw new StartupException("could not translate host name \"" + host + "\" to an address", e);
        }
    }

    private static List<String> items(String list) {
        return Arrays.stream(list.split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
