package rubus.protocol.connection;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// Listens on sockets, with one thread that accepts for all of them, and serves the connections that arrive.
public final class WireServer implements AutoCloseable {
    private final Transport transport;
    private final EventLoopGroup acceptor;
    private final Connections connections;

    /// @param connectionLimit the most connections, logged in or not; further ones are closed without a word
    /// @param loginTimeout how long a client may take to prove who it is
    /// @param encryption null to offer no TLS
    public WireServer(int connectionLimit, Duration loginTimeout, @Nullable Encryption encryption) {
        this(Transport.best(), connectionLimit, loginTimeout, encryption);
    }

    WireServer(Transport transport, int connectionLimit, Duration loginTimeout, @Nullable Encryption encryption) {
        this.transport = transport;
        this.acceptor = new MultiThreadIoEventLoopGroup(
                1, new DefaultThreadFactory("rubus-acceptor", true), transport.handlerFactory());
        this.connections = new Connections(transport, connectionLimit, loginTimeout, encryption);
    }

    public Listener listen(InetSocketAddress address) throws IOException {
        Channel channel = transport.newTcpListener();
        channel.config().setOption(ChannelOption.SO_REUSEADDR, true);
        bind(channel, address);
        return new Listener(channel, _ -> false, connections);
    }

    /// Listens on the Unix socket that clients look for in `directory` when they are given `port`.
    public Listener listen(Path directory, int port) throws IOException {
        Path socket = directory.resolve(".s.PGSQL." + port);
        removeIfStale(socket);
        Channel channel = transport.newUnixListener();
        bind(channel, transport.unixAddress(socket));
        Files.setPosixFilePermissions(socket, PosixFilePermissions.fromString("rwxrwxrwx"));
        return new Listener(channel, transport.ownerCheck(socket), connections);
    }

    /// Stops listening, ends every connection at its next wait, and returns when all have ended.
    @Override
    public void close() {
        acceptor.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
        connections.close();
    }

    private void bind(Channel channel, SocketAddress address) throws IOException {
        channel.config().setAutoRead(false);
        acceptor.register(channel).syncUninterruptibly();
        ChannelFuture bound = channel.bind(address).awaitUninterruptibly();
        if (!bound.isSuccess()) {
            channel.close().awaitUninterruptibly();
            // The native transport puts the name of the system call before the reason.
            throw new BindException(String.valueOf(bound.cause().getMessage()).replaceFirst(".*: ", ""));
        }
    }

    /// A server that was killed leaves its socket behind. One that is alive still answers on it.
    private static void removeIfStale(Path socket) throws IOException {
        if (!Files.exists(socket, NOFOLLOW_LINKS)) {
            return;
        }
        if (!Files.readAttributes(socket, BasicFileAttributes.class, NOFOLLOW_LINKS)
                .isOther()) {
            throw new BindException("A file that is not a socket is in the way");
        }
        try (var _ = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            throw new BindException("Address already in use");
        } catch (ConnectException nobodyThere) {
            Files.delete(socket);
        }
    }
}
