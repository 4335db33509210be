package rubus.protocol.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static rubus.protocol.message.MessageReader.SMALL_MESSAGE_BYTES;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.protocol.auth.ScramExchange;
import rubus.protocol.message.MessageReader;
import rubus.protocol.message.MessageWriter;
import rubus.protocol.message.ProtocolException;
import rubus.protocol.message.Startup;

/// The opening of a connection, up to the point where the client has proved who it is.
///
/// The first message has no type byte. It starts with a protocol version, or with a code in place of one.
record Handshake(Link link, MessageReader in, MessageWriter out, Service service) {
    private static final int VERSION_3_0 = 3 << 16;
    private static final int CANCEL_REQUEST = 1234 << 16 | 5678;
    private static final int TLS_REQUEST = 1234 << 16 | 5679;
    private static final int GSS_REQUEST = 1234 << 16 | 5680;
    private static final int NO_INITIAL_RESPONSE = -1;

    /// The client's request, or null if it came only to cancel a statement.
    @Nullable
    Startup run(boolean needsPassword) {
        int code = readCode();
        if (code == CANCEL_REQUEST) {
            if (in.remaining() == 2 * Integer.BYTES) {
                service.cancel(in.readInt(), in.readInt());
            }
            return null;
        }
        if (code >>> 16 != VERSION_3_0 >>> 16) {
            throw new ProtocolException(
                    ProtocolException.FEATURE_NOT_SUPPORTED,
                    "unsupported frontend protocol %d.%d: server supports 3.0 to 3.0"
                            .formatted(code >>> 16, code & 0xFFFF));
        }
        Startup startup = Startup.read(in);
        if (link.lacksRequiredEncryption()) {
            throw new ProtocolException(
                    ProtocolException.INVALID_AUTHORIZATION_SPECIFICATION,
                    "this server requires TLS; connect with sslmode=require");
        }
        if (code != VERSION_3_0 || !startup.extensions().isEmpty()) {
            out.negotiateProtocolVersion(VERSION_3_0, startup.extensions());
        }
        if (needsPassword) {
            checkPassword(startup.user());
        }
        out.authenticationOk();
        return startup;
    }

    /// Reads the first code that is not a request for encryption. Each kind of encryption may be asked for once.
    private int readCode() {
        Set<Integer> answered = new HashSet<>();
        while (true) {
            in.awaitBody(SMALL_MESSAGE_BYTES);
            int code = in.readInt();
            if ((code != TLS_REQUEST && code != GSS_REQUEST) || !answered.add(code)) {
                return code;
            }
            in.finish();
            boolean accepts = code == TLS_REQUEST && link.canEncrypt();
            out.answerEncryptionRequest(accepts);
            if (accepts) {
                link.encrypt();
            }
        }
    }

    private void checkPassword(String user) {
        List<String> mechanisms = link.binding() == null
                ? List.of(ScramExchange.MECHANISM)
                : List.of(ScramExchange.BOUND_MECHANISM, ScramExchange.MECHANISM);
        out.authenticationSasl(mechanisms);
        awaitSaslResponse();
        String mechanism = in.readString();
        if (!mechanisms.contains(mechanism)) {
            throw ProtocolException.violation("client selected an invalid SASL authentication mechanism");
        }
        ScramExchange exchange = new ScramExchange(service.verifier(user), mechanism, link.binding(), readOpening());
        out.authenticationSaslContinue(exchange.challenge());
        awaitSaslResponse();
        String outcome = exchange.verify(readText(in.remaining()));
        if (outcome == null) {
            throw new ProtocolException(
                    ProtocolException.INVALID_PASSWORD, "password authentication failed for user \"" + user + "\"");
        }
        out.authenticationSaslFinal(outcome);
    }

    /// SASL lets a client name its mechanism and nothing more. An empty challenge then asks for its first message.
    private String readOpening() {
        int length = in.readInt();
        if (length != NO_INITIAL_RESPONSE) {
            return readText(length);
        }
        in.finish();
        out.authenticationSaslContinue("");
        awaitSaslResponse();
        return readText(in.remaining());
    }

    private void awaitSaslResponse() {
        char type = in.nextType();
        if (type != 'p') {
            throw ProtocolException.violation("expected SASL response, got message type " + (int) type);
        }
        in.awaitBody(SMALL_MESSAGE_BYTES);
    }

    private String readText(int length) {
        String text = new String(in.readBytes(length), UTF_8);
        in.finish();
        return text;
    }
}
