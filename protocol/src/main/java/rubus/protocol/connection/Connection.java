package rubus.protocol.connection;

import java.io.InputStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.Future;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;
import rubus.protocol.message.MessageReader;
import rubus.protocol.message.MessageWriter;
import rubus.protocol.message.ProtocolException;
import rubus.protocol.message.Report;
import rubus.protocol.message.Startup;

/// The life of one connection: the handshake, the requests, and the last word.
final class Connection implements Client {
    private final Wire wire;
    private final Link link;
    private final Service service;
    private final @Nullable InetSocketAddress address;
    private final boolean serverOwner;
    private final MessageReader in;
    private final MessageWriter out;
    private volatile @Nullable Report hangUpReason;

    Connection(
            Wire wire,
            @Nullable Encryption encryption,
            Service service,
            @Nullable InetSocketAddress address,
            boolean serverOwner) {
        this.wire = wire;
        this.service = service;
        this.address = address;
        this.serverOwner = serverOwner;
        this.link = new Link(wire, encryption, address);
        this.in = new MessageReader(link::receive);
        this.out = new MessageWriter(link::send);
    }

    /// Returns when the connection is over and its session has been closed.
    void serve(Duration loginTimeout) {
        try {
            Future<?> timeout = wire.interruptAfter(loginTimeout);
            Startup startup = new Handshake(link, in, out, service).run(!serverOwner);
            timeout.cancel(false);
            if (startup != null) {
                converse(startup);
            }
        } catch (Disconnected gone) {
            sayLast(hangUpReason);
        } catch (RuntimeException | Error failure) {
            sayLast(explain(failure));
        }
    }

    @Override
    public @Nullable InetSocketAddress address() {
        return address;
    }

    @Override
    public @Nullable SSLSession tls() {
        return link.session();
    }

    @Override
    public boolean isServerOwner() {
        return serverOwner;
    }

    @Override
    public MessageWriter out() {
        return out;
    }

    @Override
    public InputStream copyIn(boolean binary, int columns) {
        out.copyInResponse(binary, columns);
        return new CopyInStream(in);
    }

    @Override
    public void wake() {
        wire.wake();
    }

    @Override
    public void hangUp(Report reason) {
        hangUpReason = reason;
        wire.interrupt();
    }

    private void converse(Startup startup) {
        try (Conversation conversation = service.open(startup, this)) {
            out.backendKeyData(conversation.processId(), conversation.secret());
            wire.whenAwoken(() -> {
                conversation.awoken();
                out.flush();
            });
            new Requests(in, out, conversation, this::explain).serve();
        }
    }

    private Report explain(Throwable failure) {
        Report reason = hangUpReason;
        if (reason != null) {
            return reason.fatal();
        }
        return failure instanceof ProtocolException own ? own.report() : service.explain(failure);
    }

    /// Sends a fatal error if that takes no waiting.
    private void sayLast(@Nullable Report report) {
        if (report != null) {
            wire.interrupt();
            try {
                out.error(report.fatal());
            } catch (Disconnected gone) {
                // There is no one to tell.
            }
        }
    }
}
