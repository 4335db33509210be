package rubus.server.wire;

import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeContext;
import rubus.executor.session.Frontend;
import rubus.executor.session.channel.Notification;
import rubus.executor.session.statement.Formats;
import rubus.executor.session.statement.OutputColumn;
import rubus.protocol.connection.Client;
import rubus.protocol.message.MessageWriter;
import rubus.protocol.message.Report;
import rubus.storage.error.ErrorField;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// Writes a session's answers as messages.
final class WireFrontend implements Frontend {
    private static final int KEPT_BYTES = 1 << 20;

    private final Client client;
    private final MessageWriter out;
    private BytesBuilder value = new BytesBuilder();

    WireFrontend(Client client) {
        this.client = client;
        this.out = client.out();
    }

    static Report report(SqlException error) {
        return Report.error(error.code(), String.valueOf(error.getMessage()), labelled(error.fields()));
    }

    private static Map<Character, String> labelled(Map<ErrorField, String> fields) {
        Map<Character, String> labelled = new LinkedHashMap<>();
        fields.forEach((field, text) -> labelled.put(field.label(), text));
        return labelled;
    }

    @Override
    public void describeParameters(List<SqlType> types) {
        out.parameterDescription(
                types.stream().mapToInt(type -> type.type().oid()).toArray());
    }

    @Override
    public void describeRows(List<OutputColumn> columns, Formats formats) {
        out.beginRowDescription(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            OutputColumn column = columns.get(i);
            SqlType described = column.type().base();
            DataType type = described.type();
            out.column(
                    column.name(),
                    column.table(),
                    column.number(),
                    type.oid(),
                    type.length(),
                    described.typmod(),
                    formats.isBinary(i));
        }
        out.end();
    }

    @Override
    public void describeNoRows() {
        out.noData();
    }

    @Override
    public void rows(Batch rows, List<OutputColumn> columns, Formats formats, TypeContext context) {
        for (int row = 0; row < rows.size(); row++) {
            value.clear();
            for (int i = 0; i < columns.size(); i++) {
                write(rows.column(i), row, columns.get(i).type().type(), formats.isBinary(i), context);
            }
            out.row(columns.size(), value.array(), value.length());
        }
        if (value.array().length > KEPT_BYTES) {
            value = new BytesBuilder();
        }
    }

    @Override
    public void functionResult(AnyValue result, boolean binary, TypeContext context) {
        value.clear();
        write(result.vector(), result.row(), result.type(), binary, context);
        out.functionResult(value.array(), value.length());
        value = new BytesBuilder();
    }

    @Override
    public void suspended() {
        out.portalSuspended();
    }

    @Override
    public void completed(String tag) {
        out.commandComplete(tag);
    }

    @Override
    public void empty() {
        out.emptyQueryResponse();
    }

    @Override
    public void notice(Notice notice) {
        out.notice(new Report(notice.severity().name(), notice.code(), notice.message(), labelled(notice.fields())));
    }

    @Override
    public void settingChanged(String name, String text) {
        out.parameterStatus(name, text);
    }

    @Override
    public InputStream copyIn(boolean binary, int columns) {
        return client.copyIn(binary, columns);
    }

    @Override
    public void beginCopyOut(boolean binary, int columns) {
        out.copyOutResponse(binary, columns);
    }

    @Override
    public void copyData(Bytes row) {
        out.copyData(row.array(), row.offset(), row.length());
    }

    @Override
    public void endCopyOut() {
        out.copyDone();
    }

    @Override
    public void notification(Notification notification) {
        out.notification(notification.senderProcessId(), notification.channel(), notification.payload());
    }

    @Override
    public void wake() {
        client.wake();
    }

    @Override
    public void hangUp(SqlException reason) {
        client.hangUp(report(reason));
    }

    /// Appends a value behind its length.
    private void write(Vector values, int row, DataType type, boolean binary, TypeContext context) {
        value.appendInt(MessageWriter.NULL_LENGTH);
        if (values.isNull(row)) {
            return;
        }
        int start = value.length();
        if (binary) {
            type.send(values, row, value, context);
        } else {
            type.print(values, row, value, context);
        }
        value.setInt(start - Integer.BYTES, value.length() - start);
    }
}
