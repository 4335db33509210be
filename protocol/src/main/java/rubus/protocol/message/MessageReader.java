package rubus.protocol.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import java.util.Arrays;
import java.util.function.IntFunction;

/// Reads a client's messages one after another, and never past the end of the current one.
public final class MessageReader {
    /// The limit on every message before login, and afterwards on those that carry neither SQL nor data.
    public static final int SMALL_MESSAGE_BYTES = 10_000;

    /// The limit on all other messages.
    public static final int LARGE_MESSAGE_BYTES = (1 << 30) - 2;

    private static final int REPLACEMENT_CHARACTER = 0xFFFD;

    private final IntFunction<ByteBuf> source;
    private ByteBuf input;
    private int remaining;

    /// @param source waits until the given number of bytes have arrived, and returns the buffer that has them
    public MessageReader(IntFunction<ByteBuf> source) {
        this.source = source;
        this.input = source.apply(0);
    }

    /// Drops what is left of the current message and waits for the type of the next. Follow it with [#awaitBody].
    public char nextType() {
        input.skipBytes(remaining);
        remaining = 0;
        input = source.apply(1);
        return (char) input.readUnsignedByte();
    }

    /// Waits for the length and body of a message.
    public void awaitBody(int limit) {
        awaitWithinMessage(Integer.BYTES);
        int length = input.readInt();
        if (length < Integer.BYTES || length > limit) {
            throw ProtocolException.lostTrack("invalid message length");
        }
        awaitWithinMessage(length - Integer.BYTES);
        remaining = length - Integer.BYTES;
    }

    public int remaining() {
        return remaining;
    }

    public char readByte() {
        consume(1);
        return (char) input.readUnsignedByte();
    }

    public int readUnsignedShort() {
        consume(Short.BYTES);
        return input.readUnsignedShort();
    }

    public int readInt() {
        consume(Integer.BYTES);
        return input.readInt();
    }

    public byte[] readBytes(int count) {
        consume(count);
        byte[] bytes = new byte[count];
        input.readBytes(bytes);
        return bytes;
    }

    public void readBytes(byte[] target, int offset, int count) {
        consume(count);
        input.readBytes(target, offset, count);
    }

    /// A string's bytes without the terminator, not checked for their encoding.
    public byte[] readStringBytes() {
        int length = input.bytesBefore(remaining, (byte) 0);
        if (length < 0) {
            throw ProtocolException.violation("invalid string in message");
        }
        byte[] bytes = readBytes(length);
        readByte();
        return bytes;
    }

    public String readString() {
        if (remaining > 0 && input.getByte(input.readerIndex()) == 0) {
            readByte();
            return "";
        }
        byte[] bytes = readStringBytes();
        String text = new String(bytes, UTF_8);
        // Decoding puts one character for all that is wrong, so two names would become the same.
        if (text.indexOf(REPLACEMENT_CHARACTER) >= 0 && !Arrays.equals(bytes, text.getBytes(UTF_8))) {
            throw new ProtocolException(
                    ProtocolException.CHARACTER_NOT_IN_REPERTOIRE, "invalid byte sequence for encoding \"UTF8\"");
        }
        return text;
    }

    /// Checks that the whole message has been read.
    public void finish() {
        if (remaining != 0) {
            throw ProtocolException.violation("invalid message format");
        }
    }

    /// Going on after a failure here would mean taking the rest of the message for the start of another.
    private void awaitWithinMessage(int count) {
        try {
            input = source.apply(count);
        } catch (OutOfMemoryError e) {
            throw ProtocolException.fatal(
                    ProtocolException.OUT_OF_MEMORY, "out of memory for a message of " + count + " bytes");
        }
    }

    private void consume(int count) {
        if (count < 0 || count > remaining) {
            throw ProtocolException.violation("insufficient data left in message");
        }
        remaining -= count;
    }
}
