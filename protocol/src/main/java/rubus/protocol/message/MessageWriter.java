package rubus.protocol.message;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.function.Consumer;

/// Writes the server's messages. They gather in a buffer until it is full or the client has to see them, so that a
/// short answer is one write.
///
/// A row description is written in pieces: [#beginRowDescription], a call for each column, then [#end].
public final class MessageWriter {
    /// Stands for NULL in place of a value's length.
    public static final int NULL_LENGTH = -1;

    private static final int INITIAL_BYTES = 1 << 10;
    private static final int FLUSH_BYTES = 60 << 10;
    private static final int KEPT_BYTES = 1 << 20;

    private static final int AUTHENTICATION_OK = 0;
    private static final int SASL_START = 10;
    private static final int SASL_CONTINUE = 11;
    private static final int SASL_FINAL = 12;

    private final Consumer<ByteBuf> sink;
    private ByteBuf buffer = Unpooled.buffer(INITIAL_BYTES);

    /// The end of the last whole message. What lies beyond it, as when memory ran out, is never sent.
    private int finished;

    /// @param sink sends a buffer's readable bytes, and waits while the client is behind
    public MessageWriter(Consumer<ByteBuf> sink) {
        this.sink = sink;
    }

    public void flush() {
        buffer.writerIndex(finished);
        sink.accept(buffer);
        buffer = buffer.capacity() > KEPT_BYTES ? Unpooled.buffer(INITIAL_BYTES) : buffer.clear();
        finished = 0;
    }

    /// Answers a request for TLS or GSSAPI encryption with a bare `N`.
    public void answerEncryptionRequest(boolean accepted) {
        buffer.writeByte(accepted ? 'S' : 'N');
        finished++;
        flush();
    }

    public void negotiateProtocolVersion(int version, List<String> unknownExtensions) {
        begin('v').writeInt(version).writeInt(unknownExtensions.size());
        unknownExtensions.forEach(this::string);
        end();
    }

    public void authenticationSasl(List<String> mechanisms) {
        begin('R').writeInt(SASL_START);
        mechanisms.forEach(this::string);
        string("");
        end();
        flush();
    }

    public void authenticationSaslContinue(String challenge) {
        ByteBufUtil.writeUtf8(begin('R').writeInt(SASL_CONTINUE), challenge);
        end();
        flush();
    }

    public void authenticationSaslFinal(String outcome) {
        ByteBufUtil.writeUtf8(begin('R').writeInt(SASL_FINAL), outcome);
        end();
    }

    public void authenticationOk() {
        begin('R').writeInt(AUTHENTICATION_OK);
        end();
    }

    public void backendKeyData(int processId, int secret) {
        begin('K').writeInt(processId).writeInt(secret);
        end();
    }

    public void parameterStatus(String name, String value) {
        begin('S');
        string(name);
        string(value);
        end();
    }

    public void notification(int senderProcessId, String channel, String payload) {
        begin('A').writeInt(senderProcessId);
        string(channel);
        string(payload);
        end();
    }

    public void readyForQuery(TransactionStatus status) {
        begin('Z').writeByte(status.code());
        end();
        flush();
    }

    public void parseComplete() {
        empty('1');
    }

    public void bindComplete() {
        empty('2');
    }

    public void closeComplete() {
        empty('3');
    }

    public void noData() {
        empty('n');
    }

    public void emptyQueryResponse() {
        empty('I');
    }

    public void portalSuspended() {
        empty('s');
    }

    public void parameterDescription(int[] types) {
        begin('t').writeShort(types.length);
        for (int type : types) {
            buffer.writeInt(type);
        }
        end();
    }

    public void beginRowDescription(int columns) {
        begin('T').writeShort(columns);
    }

    /// Describes one column.
    ///
    /// @param table the OID of the table that the column comes straight from, or 0
    /// @param columnNumber its number in that table, or 0
    /// @param typeLength the size of a value, negative if it varies
    public void column(
            String name, int table, int columnNumber, int type, int typeLength, int typeModifier, boolean binary) {
        string(name);
        buffer.writeInt(table).writeShort(columnNumber);
        buffer.writeInt(type).writeShort(typeLength).writeInt(typeModifier).writeShort(binary ? 1 : 0);
    }

    /// The answer to a FunctionCall: one value, which is already behind its length.
    public void functionResult(byte[] value, int length) {
        begin('V');
        endWith(value, 0, length);
    }

    /// A DataRow, whose values are each already behind their length.
    public void row(int columns, byte[] values, int length) {
        begin('D').writeShort(columns);
        endWith(values, 0, length);
    }

    /// Ends the message that was begun last.
    public void end() {
        buffer.setInt(finished + 1, buffer.writerIndex() - finished - 1);
        finished = buffer.writerIndex();
        if (finished >= FLUSH_BYTES) {
            flush();
        }
    }

    public void commandComplete(String tag) {
        begin('C');
        string(tag);
        end();
    }

    public void copyInResponse(boolean binary, int columns) {
        copyResponse('G', binary, columns);
        flush();
    }

    public void copyOutResponse(boolean binary, int columns) {
        copyResponse('H', binary, columns);
    }

    public void copyData(byte[] bytes, int offset, int length) {
        begin('d');
        endWith(bytes, offset, length);
    }

    public void copyDone() {
        empty('c');
    }

    public void error(Report report) {
        report('E', report);
    }

    public void notice(Report report) {
        report('N', report);
    }

    /// Ends a message with some bytes. If they would fill the buffer, they are sent from where they are.
    private void endWith(byte[] bytes, int offset, int length) {
        if (length < FLUSH_BYTES) {
            buffer.writeBytes(bytes, offset, length);
            end();
            return;
        }
        buffer.setInt(finished + 1, buffer.writerIndex() - finished - 1 + length);
        finished = buffer.writerIndex();
        flush();
        sink.accept(Unpooled.wrappedBuffer(bytes, offset, length));
    }

    private void report(char type, Report report) {
        begin(type);
        field('S', report.severity());
        field('V', report.severity());
        field('C', report.sqlState());
        field('M', report.message());
        report.fields().forEach(this::field);
        buffer.writeByte(0);
        end();
        flush();
    }

    /// A message may quote bad input, and a zero byte in it would end the field early.
    private void field(char label, String text) {
        buffer.writeByte(label);
        string(text.replace('\0', '?'));
    }

    private void copyResponse(char type, boolean binary, int columns) {
        int format = binary ? 1 : 0;
        begin(type).writeByte(format).writeShort(columns);
        for (int i = 0; i < columns; i++) {
            buffer.writeShort(format);
        }
        end();
    }

    private void empty(char type) {
        begin(type);
        end();
    }

    private ByteBuf begin(char type) {
        return buffer.writerIndex(finished).writeByte(type).writeInt(0);
    }

    private void string(String text) {
        ByteBufUtil.writeUtf8(buffer, text);
        buffer.writeByte(0);
    }
}
