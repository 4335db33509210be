package rubus.protocol.connection;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import java.net.InetSocketAddress;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/// The bytes of a connection: those of its [Wire] at first, and from [#encrypt] on those inside TLS.
final class Link {
    private final Wire wire;
    private final @Nullable Encryption encryption;
    private final @Nullable InetSocketAddress address;
    private @Nullable TlsStream tls;

    /// @param address null on a Unix socket, which is never encrypted
    Link(Wire wire, @Nullable Encryption encryption, @Nullable InetSocketAddress address) {
        this.wire = wire;
        this.encryption = address == null ? null : encryption;
        this.address = address;
    }

    ByteBuf receive(int count) {
        return tls == null ? wire.receive(count) : tls.receive(count);
    }

    void send(ByteBuf bytes) {
        if (tls == null) {
            wire.send(bytes);
        } else {
            tls.send(bytes);
        }
    }

    boolean canEncrypt() {
        return encryption != null;
    }

    /// Anything that the client has sent ahead counts as TLS too, so nothing can be slipped in before it.
    void encrypt() {
        tls = new TlsStream(wire, requireNonNull(encryption).newEngine());
    }

    boolean lacksRequiredEncryption() {
        return tls == null
                && encryption != null
                && encryption.isRequiredOf().test(requireNonNull(address).getAddress());
    }

    @Nullable
    SSLSession session() {
        return tls == null ? null : tls.session();
    }

    /// What a login can be bound to; null if there is nothing.
    byte @Nullable [] binding() {
        return tls == null ? null : requireNonNull(encryption).certificateHash();
    }
}
