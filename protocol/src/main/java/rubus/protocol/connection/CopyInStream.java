package rubus.protocol.connection;

import static rubus.protocol.message.MessageReader.LARGE_MESSAGE_BYTES;

import java.io.InputStream;
import rubus.protocol.message.MessageReader;
import rubus.protocol.message.ProtocolException;

/// The bodies of a client's CopyData messages as one stream, which CopyDone ends.
final class CopyInStream extends InputStream {
    private final MessageReader in;
    private boolean done;

    CopyInStream(MessageReader in) {
        this.in = in;
    }

    @Override
    public int read() {
        return awaitData() ? in.readByte() : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        if (length > 0 && !awaitData()) {
            return -1;
        }
        int count = Math.min(length, in.remaining());
        in.readBytes(target, offset, count);
        return count;
    }

    private boolean awaitData() {
        while (!done && in.remaining() == 0) {
            char type = in.nextType();
            switch (type) {
                case 'd' -> in.awaitBody(LARGE_MESSAGE_BYTES);
                case 'c', 'H', 'S' -> {
                    // A client may send Flush and Sync before it learns that its statement was a COPY.
                    in.awaitBody(Integer.BYTES);
                    done = type == 'c';
                }
                case 'f' -> {
                    in.awaitBody(LARGE_MESSAGE_BYTES);
                    throw new ProtocolException(
                            ProtocolException.QUERY_CANCELED, "COPY from stdin failed: " + in.readString());
                }
                default ->
                    throw ProtocolException.lostTrack(
                            "unexpected message type 0x%02X during COPY from stdin".formatted((int) type));
            }
        }
        return !done;
    }
}
