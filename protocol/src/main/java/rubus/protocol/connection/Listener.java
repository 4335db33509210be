package rubus.protocol.connection;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// A bound socket. Clients that connect to it wait until it is given a service.
public final class Listener implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);

    private final Channel channel;
    private final Transport.PeerCheck peerCheck;
    private final Connections connections;

    Listener(Channel channel, Transport.PeerCheck peerCheck, Connections connections) {
        this.channel = channel;
        this.peerCheck = peerCheck;
        this.connections = connections;
    }

    /// The port of a TCP listener.
    public int port() {
        return ((InetSocketAddress) channel.localAddress()).getPort();
    }

    /// Starts to accept connections.
    public void serve(Service service) {
        channel.pipeline().addLast(new Acceptor(service));
        channel.config().setAutoRead(true);
    }

    /// Stops listening, and removes the file of a Unix socket. Open connections go on.
    @Override
    public void close() {
        channel.close().awaitUninterruptibly();
    }

    private final class Acceptor extends ChannelInboundHandlerAdapter {
        private final Service service;

        Acceptor(Service service) {
            this.service = service;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) throws IOException {
            Channel accepted = (Channel) message;
            boolean started = false;
            try {
                started = connections.start(accepted, service, peerCheck.isServerOwner(accepted));
            } finally {
                if (!started) {
                    accepted.unsafe().closeForcibly();
                }
            }
        }

        /// Pauses, because the usual cause is a lack of file descriptors or threads, and trying again at once would
        /// spin.
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            LOG.warn("could not accept a connection: {}", cause.toString());
            channel.config().setAutoRead(false);
            var _ = context.executor().schedule(() -> channel.config().setAutoRead(true), 1, TimeUnit.SECONDS);
        }
    }
}
