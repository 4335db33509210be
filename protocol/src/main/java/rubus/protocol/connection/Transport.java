package rubus.protocol.connection;

import io.netty.channel.Channel;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDomainSocketChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerDomainSocketChannel;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioChannelOption;
import io.netty.channel.socket.nio.NioServerDomainSocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.unix.DomainSocketAddress;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.net.ExtendedSocketOptions;

/// The ways in which Netty can reach the operating system.
enum Transport {
    EPOLL,
    NIO;

    /// Loading the native library would make a JVM that has not allowed such things print a warning.
    static Transport best() {
        return Transport.class.getModule().isNativeAccessEnabled() && Epoll.isAvailable() ? EPOLL : NIO;
    }

    IoHandlerFactory handlerFactory() {
        return switch (this) {
            case EPOLL -> EpollIoHandler.newFactory();
            case NIO -> NioIoHandler.newFactory();
        };
    }

    ServerChannel newTcpListener() {
        return switch (this) {
            case EPOLL -> new EpollServerSocketChannel();
            case NIO -> new NioServerSocketChannel();
        };
    }

    ServerChannel newUnixListener() {
        return switch (this) {
            case EPOLL -> new EpollServerDomainSocketChannel();
            case NIO -> new NioServerDomainSocketChannel();
        };
    }

    SocketAddress unixAddress(Path socket) {
        return switch (this) {
            case EPOLL -> new DomainSocketAddress(socket.toString());
            case NIO -> UnixDomainSocketAddress.of(socket);
        };
    }

    /// A test of whether a connection accepted on `socket` comes from the user who has just created that file.
    PeerCheck ownerCheck(Path socket) throws IOException {
        return switch (this) {
            case EPOLL -> {
                int owner = (Integer) Files.getAttribute(socket, "unix:uid");
                yield peer ->
                        ((EpollDomainSocketChannel) peer).peerCredentials().uid() == owner;
            }
            case NIO -> {
                var owner = Files.getOwner(socket);
                var credentials = NioChannelOption.of(ExtendedSocketOptions.SO_PEERCRED);
                yield peer -> peer.config().getOption(credentials).user().equals(owner);
            }
        };
    }

    interface PeerCheck {
        boolean isServerOwner(Channel peer) throws IOException;
    }
}
