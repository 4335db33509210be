package rubus.protocol.connection;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;

/// TLS over a [Wire], with the same two blocking operations. The handshake happens on the way to the first bytes.
final class TlsStream {
    private static final int LARGEST_KEPT_INBOX = 1 << 20;

    private final Wire wire;
    private final SSLEngine engine;
    private final ByteBuffer record;
    private final ByteBuffer decrypted;
    private ByteBuf inbox = Unpooled.buffer();

    TlsStream(Wire wire, SSLEngine engine) {
        this.wire = wire;
        this.engine = engine;
        // The sizes of a session that has yet to be negotiated are the largest.
        this.record = ByteBuffer.allocate(engine.getSession().getPacketBufferSize());
        this.decrypted = ByteBuffer.allocate(engine.getSession().getPacketBufferSize());
    }

    SSLSession session() {
        return engine.getSession();
    }

    /// Waits until the inbox has `count` readable bytes.
    ByteBuf receive(int count) {
        if (inbox.readableBytes() < count) {
            inbox = inbox.capacity() > LARGEST_KEPT_INBOX
                    ? Unpooled.buffer().writeBytes(inbox)
                    : inbox.discardReadBytes();
        }
        while (inbox.readableBytes() < count) {
            if (inbox.writableBytes() < decrypted.capacity()) {
                inbox.capacity((int) Math.min(2L * inbox.capacity(), count) + decrypted.capacity());
            }
            readRecord();
        }
        return inbox;
    }

    /// Sends the readable bytes.
    void send(ByteBuf bytes) {
        ByteBuffer plain = bytes.nioBuffer();
        bytes.skipBytes(bytes.readableBytes());
        while (plain.hasRemaining()) {
            writeRecord(plain);
        }
    }

    private void readRecord() {
        try {
            SSLEngineResult result;
            int wanted = 1;
            do {
                ByteBuf encrypted = wire.receive(wanted);
                wanted = encrypted.readableBytes() + 1;
                result = engine.unwrap(encrypted.nioBuffer(), decrypted.clear());
                encrypted.skipBytes(result.bytesConsumed());
            } while (result.getStatus() == SSLEngineResult.Status.BUFFER_UNDERFLOW);
            if (result.getStatus() != SSLEngineResult.Status.OK) {
                throw new Disconnected();
            }
            inbox.writeBytes(decrypted.flip());
            answerHandshake();
        } catch (SSLException refused) {
            // The engine has an alert that tells the client why.
            writeRecord(ByteBuffer.allocate(0));
            throw new Disconnected();
        }
    }

    private void answerHandshake() {
        while (true) {
            switch (engine.getHandshakeStatus()) {
                case NEED_TASK -> engine.getDelegatedTask().run();
                case NEED_WRAP -> writeRecord(ByteBuffer.allocate(0));
                case NEED_UNWRAP, NEED_UNWRAP_AGAIN, FINISHED, NOT_HANDSHAKING -> {
                    return;
                }
            }
        }
    }

    /// Fails if nothing can be written, as when the client has begun another handshake in the middle of an answer.
    private void writeRecord(ByteBuffer plain) {
        try {
            if (engine.wrap(plain, record.clear()).bytesProduced() == 0) {
                throw new Disconnected();
            }
        } catch (SSLException broken) {
            throw new Disconnected();
        }
        wire.send(Unpooled.wrappedBuffer(record.flip()));
    }
}
