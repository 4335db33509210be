package rubus.protocol.connection;

import static rubus.protocol.message.MessageReader.LARGE_MESSAGE_BYTES;
import static rubus.protocol.message.MessageReader.SMALL_MESSAGE_BYTES;

import java.util.function.Function;
import rubus.protocol.message.Bind;
import rubus.protocol.message.FunctionCall;
import rubus.protocol.message.MessageReader;
import rubus.protocol.message.MessageWriter;
import rubus.protocol.message.ProtocolException;
import rubus.protocol.message.Report;

/// Reads the requests of a client that has logged in, and passes each to its conversation.
///
/// After an error in an extended-query request, everything up to the next Sync is dropped.
final class Requests {
    private static final char QUERY = 'Q';
    private static final char PARSE = 'P';
    private static final char BIND = 'B';
    private static final char DESCRIBE = 'D';
    private static final char EXECUTE = 'E';
    private static final char CLOSE = 'C';
    private static final char FLUSH = 'H';
    private static final char SYNC = 'S';
    private static final char FUNCTION_CALL = 'F';
    private static final char COPY_DATA = 'd';
    private static final char COPY_DONE = 'c';
    private static final char COPY_FAIL = 'f';
    private static final char TERMINATE = 'X';

    private final MessageReader in;
    private final MessageWriter out;
    private final Conversation conversation;
    private final Function<Throwable, Report> explain;
    private boolean skippingToSync;

    Requests(MessageReader in, MessageWriter out, Conversation conversation, Function<Throwable, Report> explain) {
        this.in = in;
        this.out = out;
        this.conversation = conversation;
        this.explain = explain;
    }

    /// Returns when the client says goodbye, and throws what ends the connection otherwise.
    void serve() {
        out.readyForQuery(conversation.ready());
        for (char type = nextMessage(); type != TERMINATE; type = nextMessage()) {
            if (type == SYNC || !skippingToSync) {
                answer(type);
            }
        }
    }

    /// Waits for a whole message, even a goodbye: hanging up sooner would break the pipe of a client still writing it.
    private char nextMessage() {
        char type = in.nextType();
        in.awaitBody(limitFor(type));
        return type;
    }

    private static int limitFor(char type) {
        return switch (type) {
            case QUERY, PARSE, BIND, FUNCTION_CALL, COPY_DATA, COPY_FAIL -> LARGE_MESSAGE_BYTES;
            case DESCRIBE, EXECUTE, CLOSE, FLUSH, SYNC, COPY_DONE, TERMINATE -> SMALL_MESSAGE_BYTES;
            default -> throw ProtocolException.lostTrack("invalid frontend message type " + (int) type);
        };
    }

    private void answer(char type) {
        try {
            dispatch(type);
        } catch (Disconnected gone) {
            throw gone;
        } catch (RuntimeException | Error failure) {
            // First, because it frees the memory that an OutOfMemoryError leaves none of.
            conversation.abort();
            Report report = explain.apply(failure);
            if (report.isFatal()) {
                throw new ProtocolException(report);
            }
            out.error(report);
            skippingToSync = true;
        }
        if (type == QUERY || type == SYNC || type == FUNCTION_CALL) {
            skippingToSync = false;
            out.readyForQuery(conversation.ready());
        }
    }

    private void dispatch(char type) {
        switch (type) {
            case QUERY -> conversation.query(last(in.readStringBytes()));
            case PARSE -> parse();
            case BIND -> {
                conversation.bind(Bind.read(in));
                out.bindComplete();
            }
            case DESCRIBE -> describe(in.readByte(), last(in.readString()));
            case EXECUTE -> conversation.execute(in.readString(), Math.max(0, last(in.readInt())));
            case CLOSE -> close(in.readByte(), last(in.readString()));
            case FLUSH -> {
                in.finish();
                out.flush();
            }
            case SYNC -> {
                in.finish();
                conversation.sync();
            }
            case FUNCTION_CALL -> conversation.call(FunctionCall.read(in));
            default -> {
                // The rest of a COPY that has failed.
            }
        }
    }

    private void parse() {
        String statement = in.readString();
        byte[] text = in.readStringBytes();
        int[] parameterTypes = new int[in.readUnsignedShort()];
        for (int i = 0; i < parameterTypes.length; i++) {
            parameterTypes[i] = in.readInt();
        }
        conversation.parse(statement, text, last(parameterTypes));
        out.parseComplete();
    }

    private void describe(char kind, String name) {
        switch (kind) {
            case 'S' -> conversation.describeStatement(name);
            case 'P' -> conversation.describePortal(name);
            default -> throw ProtocolException.violation("invalid DESCRIBE message subtype " + (int) kind);
        }
    }

    private void close(char kind, String name) {
        switch (kind) {
            case 'S' -> conversation.closeStatement(name);
            case 'P' -> conversation.closePortal(name);
            default -> throw ProtocolException.violation("invalid CLOSE message subtype " + (int) kind);
        }
        out.closeComplete();
    }

    /// Passes on a field that has to be the last of its message.
    private <T> T last(T field) {
        in.finish();
        return field;
    }
}
