package rubus.server.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rubus.catalog.plugin.Resources;
import rubus.catalog.plugin.ViewerPanel;
import rubus.executor.session.Instance;

/// The viewer's HTTP server. Its one thread runs the queries too, so it never takes more than one session.
public final class Viewer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Viewer.class);
    private static final int SECRET_BYTES = 16;
    private static final String QUERY_PATH = "query/";

    private record Reply(HttpResponseStatus status, String type, String body) {
        static final Reply NOT_FOUND = new Reply(
                HttpResponseStatus.NOT_FOUND,
                "text/plain",
                "Open the address that the server printed when it started.\n");
    }

    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(
            1, new DefaultThreadFactory("rubus-viewer", true), NioIoHandler.newFactory());
    private final byte[] root;
    private final List<ViewerPanel> panels;
    private final ViewerQueries queries;
    private final int port;

    public Viewer(int requestedPort, Instance instance, List<ViewerPanel> pluginPanels) throws IOException {
        InetSocketAddress address = new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), requestedPort);
        byte[] secret = new byte[SECRET_BYTES];
        new SecureRandom().nextBytes(secret);
        root = ("/" + HexFormat.of().formatHex(secret) + "/").getBytes(UTF_8);
        panels = pluginPanels;
        queries = new ViewerQueries(
                instance,
                Stream.concat(
                        Stream.of(Resources.text(Viewer.class, "viewer.sql")),
                        panels.stream().map(ViewerPanel::queries)));
        ChannelFuture bound = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline().addLast(new HttpServerCodec(), new Responder());
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            close();
            throw new IOException(bound.cause().getMessage(), bound.cause());
        }
        port = ((InetSocketAddress) bound.channel().localAddress()).getPort();
    }

    public String url() {
        return "http://127.0.0.1:" + port + new String(root, UTF_8);
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private Reply answer(HttpRequest request) {
        QueryStringDecoder uri = new QueryStringDecoder(request.uri());
        if (!request.method().equals(HttpMethod.GET)
                || !MessageDigest.isEqual(root, Arrays.copyOf(uri.rawPath().getBytes(UTF_8), root.length))) {
            return Reply.NOT_FOUND;
        }
        String path = uri.rawPath().substring(root.length);
        return switch (path) {
            case "" -> file("text/html", Resources.text(Viewer.class, "index.html"));
            case "viewer.css" -> file("text/css", Resources.text(Viewer.class, path));
            case "viewer.js" ->
                file(
                        "text/javascript",
                        Resources.text(Viewer.class, path)
                                + panels.stream()
                                        .map(panel -> "{\n" + panel.script() + "}\n")
                                        .collect(joining()));
            default ->
                path.startsWith(QUERY_PATH)
                        ? file("application/json", queries.run(path.substring(QUERY_PATH.length()), uri.parameters()))
                        : Reply.NOT_FOUND;
        };
    }

    private static Reply file(String type, String body) {
        return new Reply(HttpResponseStatus.OK, type, body);
    }

    private final class Responder extends SimpleChannelInboundHandler<HttpRequest> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, HttpRequest request) {
            Reply reply = answer(request);
            FullHttpResponse response = new DefaultFullHttpResponse(
                    HttpVersion.HTTP_1_1, reply.status, Unpooled.copiedBuffer(reply.body, UTF_8));
            response.headers()
                    .set("Content-Type", reply.type + "; charset=utf-8")
                    .setInt("Content-Length", response.content().readableBytes())
                    .set("Connection", "close")
                    .set("Cache-Control", "no-store")
                    .set("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'")
                    .set("Referrer-Policy", "no-referrer")
                    .set("X-Content-Type-Options", "nosniff");
            var _ = context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            if (!(cause instanceof IOException)) {
                LOG.error("the viewer could not answer", cause);
            }
            var _ = context.close();
        }
    }
}
