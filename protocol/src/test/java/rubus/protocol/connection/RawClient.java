package rubus.protocol.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;

/// Sends any bytes at all, and reads the answers as short strings: `Z`, `D:value`, `E:ERROR:08P01`.
final class RawClient implements AutoCloseable {
    static final int VERSION_3_0 = 3 << 16;
    static final String CLOSED = "closed";

    private final SocketChannel socket;
    private final DataInputStream input;

    RawClient(SocketAddress address) throws IOException {
        socket = SocketChannel.open(address);
        input = new DataInputStream(Channels.newInputStream(socket));
    }

    /// Joins the fields of a message. A string gets its terminator.
    static byte[] bytes(Object... fields) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (Object field : fields) {
            bytes.writeBytes(
                    switch (field) {
                        case Character type -> new byte[] {(byte) type.charValue()};
                        case Short number ->
                            ByteBuffer.allocate(2).putShort(number).array();
                        case Integer number ->
                            ByteBuffer.allocate(4).putInt(number).array();
                        case String text -> (text + "\0").getBytes(UTF_8);
                        default -> (byte[]) field;
                    });
        }
        return bytes.toByteArray();
    }

    static byte[] untyped(Object... fields) {
        byte[] body = bytes(fields);
        return bytes(body.length + Integer.BYTES, body);
    }

    static byte[] message(char type, Object... fields) {
        return bytes(type, untyped(fields));
    }

    RawClient send(Object... fields) throws IOException {
        socket.write(ByteBuffer.wrap(bytes(fields)));
        return this;
    }

    void stopSending() throws IOException {
        socket.shutdownOutput();
    }

    char readByte() throws IOException {
        return (char) input.readUnsignedByte();
    }

    /// The answers up to ReadyForQuery or the end of the connection.
    List<String> answers() {
        List<String> answers = new ArrayList<>();
        do {
            answers.add(answer());
        } while (!answers.getLast().equals("Z") && !answers.getLast().equals(CLOSED));
        return answers;
    }

    String answer() {
        try {
            char type = readByte();
            byte[] body = input.readNBytes(input.readInt() - Integer.BYTES);
            return switch (type) {
                case 'D' -> "D:" + new String(body, 6, body.length - 6, UTF_8);
                case 'E' -> new String(body, UTF_8).replaceFirst("(?s)S(\\w+)\0V\\w+\0C(\\w+)\0.*", "E:$1:$2");
                case 'R', 'v' -> type + ":" + ByteBuffer.wrap(body).getInt();
                default -> String.valueOf(type);
            };
        } catch (IOException closed) {
            return CLOSED;
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
