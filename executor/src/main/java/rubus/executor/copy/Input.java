package rubus.executor.copy;

import static rubus.storage.error.SqlState.IO_ERROR;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import rubus.catalog.type.string.Encoding;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// A window on a stream, in UTF-8 if it is text. It only grows until it is told to [#slide], so offsets into it hold
/// for a whole batch of rows.
final class Input {
    private static final int READ_BYTES = 32 * 1024;

    private final InputStream stream;
    private final Encoding encoding;
    private final BytesBuilder window;
    /// What has been read and not yet decoded, ready for more to be put.
    private final ByteBuffer undecoded;

    private boolean ended;
    private int position;

    Input(InputStream stream, Encoding encoding) {
        this.stream = stream;
        this.encoding = encoding;
        window = new BytesBuilder();
        undecoded = ByteBuffer.allocate(encoding == Encoding.UTF8 ? 0 : READ_BYTES);
    }

    /// Takes over some lines in UTF-8, which are all that there is.
    Input(byte[] lines) {
        stream = InputStream.nullInputStream();
        encoding = Encoding.UTF8;
        window = new BytesBuilder(lines);
        undecoded = ByteBuffer.allocate(0);
        ended = true;
    }

    /// The window itself, which any call that reads more may replace.
    byte[] array() {
        return window.array();
    }

    int limit() {
        return window.length();
    }

    /// Where the unused bytes begin.
    int position() {
        return position;
    }

    void moveTo(int offset) {
        position = offset;
    }

    Bytes slice(int from, int to) {
        return new Bytes(window.array(), from, to - from);
    }

    /// The unsigned byte at an offset, or −1 if the stream ends before it.
    int peek(int offset) {
        return offset < window.length() || reaches(offset + 1L) ? Byte.toUnsignedInt(window.array()[offset]) : -1;
    }

    /// Reads until the window has `length` bytes, and says whether the stream had that many.
    boolean reaches(long length) {
        while (window.length() < length) {
            if (ended && undecoded.position() == 0) {
                return false;
            }
            readMore();
        }
        return true;
    }

    /// Consumes `expected` if that is what comes next.
    boolean skip(Bytes expected) {
        for (int i = 0; i < expected.length(); i++) {
            if (peek(position + i) != Byte.toUnsignedInt(expected.at(i))) {
                return false;
            }
        }
        position += expected.length();
        return true;
    }

    /// Forgets the bytes that have been used.
    void slide() {
        System.arraycopy(window.array(), position, window.array(), 0, window.length() - position);
        window.truncate(window.length() - position);
        position = 0;
    }

    /// Like [#slide], but only once it moves less than has been used.
    void slideIfFar() {
        if (position > window.length() - position) {
            slide();
        }
    }

    /// Reads the stream to its end, ignoring what comes.
    void drain() {
        try {
            if (!ended) {
                stream.transferTo(OutputStream.nullOutputStream());
                ended = true;
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void readMore() {
        if (encoding == Encoding.UTF8) {
            int start = window.extend(READ_BYTES);
            window.truncate(start);
            window.extend(read(window.array(), start, READ_BYTES));
            return;
        }
        undecoded.position(undecoded.position() + read(undecoded.array(), undecoded.position(), undecoded.remaining()));
        encoding.decode(undecoded.flip(), ended, window);
        undecoded.compact();
    }

    private int read(byte[] target, int offset, int length) {
        try {
            int count = ended ? -1 : stream.read(target, offset, length);
            ended = count < 0;
            return Math.max(count, 0);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static SqlException failure(IOException cause) {
        return new SqlException(IO_ERROR, "could not read from COPY file: " + cause.getMessage(), cause);
    }
}
