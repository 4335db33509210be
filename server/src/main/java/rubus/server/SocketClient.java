package rubus.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rubus.catalog.schema.Role;

/// Just enough of a client to have a server on this machine run one statement. It logs in on the Unix socket, where the
/// user who runs the server needs no password.
final class SocketClient {
    private static final int PROTOCOL_VERSION = 3 << 16;
    private static final int AUTHENTICATED = 0;

    private SocketClient() {}

    /// Fails with the server's message if it refuses the login or the statement.
    static void run(Path socketDirectory, int port, String statement) throws IOException {
        Path socket = socketDirectory.resolve(".s.PGSQL." + port);
        try (SocketChannel channel = connect(socket)) {
            DataOutputStream out = new DataOutputStream(Channels.newOutputStream(channel));
            DataInputStream in = new DataInputStream(Channels.newInputStream(channel));
            byte[] login = ("user\0" + Role.BOOTSTRAP_NAME + "\0database\0postgres\0\0").getBytes(UTF_8);
            out.writeInt(2 * Integer.BYTES + login.length);
            out.writeInt(PROTOCOL_VERSION);
            out.write(login);
            awaitReadiness(in);
            for (String query : List.of("SET statement_timeout = 0; SET standard_conforming_strings = on", statement)) {
                send(out, 'Q', (query + "\0").getBytes(UTF_8));
                awaitReadiness(in);
            }
            send(out, 'X', new byte[0]);
        }
    }

    private static SocketChannel connect(Path socket) throws IOException {
        try {
            return SocketChannel.open(UnixDomainSocketAddress.of(socket));
        } catch (IOException e) {
            throw new IOException("could not connect to a server on socket \"" + socket + "\": " + e.getMessage(), e);
        }
    }

    private static void send(DataOutputStream out, char type, byte[] body) throws IOException {
        out.writeByte(type);
        out.writeInt(Integer.BYTES + body.length);
        out.write(body);
    }

    private static void awaitReadiness(DataInputStream in) throws IOException {
        for (int type = in.read(); type >= 0; type = in.read()) {
            byte[] body = in.readNBytes(in.readInt() - Integer.BYTES);
            if (type == 'Z') {
                return;
            } else if (type == 'E') {
                throw new IOException(Stream.of(new String(body, UTF_8).split("\0", -1))
                        .filter(field -> field.startsWith("M"))
                        .map(field -> field.substring(1))
                        .collect(Collectors.joining()));
            } else if (type == 'R' && ByteBuffer.wrap(body).getInt() != AUTHENTICATED) {
                throw new IOException("the server asks for a password; run this as the user who runs the server");
            }
        }
        throw new IOException("the server closed the connection");
    }
}
