package rubus.server.local;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeContext;
import rubus.executor.session.Frontend;
import rubus.executor.session.channel.Notification;
import rubus.executor.session.statement.Formats;
import rubus.executor.session.statement.OutputColumn;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Vector;

/// Keeps the rows that a session returns, and ignores the rest of what it says.
final class RowCollector implements Frontend {
    private List<Map<String, @Nullable String>> collected = new ArrayList<>();

    /// The rows since the last call.
    List<Map<String, @Nullable String>> take() {
        List<Map<String, @Nullable String>> rows = collected;
        collected = new ArrayList<>();
        return rows;
    }

    @Override
    public void rows(Batch rows, List<OutputColumn> columns, Formats formats, TypeContext context) {
        for (int row = 0; row < rows.size(); row++) {
            Map<String, @Nullable String> values = new LinkedHashMap<>();
            for (int i = 0; i < columns.size(); i++) {
                Vector column = rows.column(i);
                values.put(
                        columns.get(i).name(),
                        column.isNull(row) ? null : columns.get(i).type().type().format(column, row, context));
            }
            collected.add(values);
        }
    }

    @Override
    public void describeParameters(List<SqlType> types) {}

    @Override
    public void describeRows(List<OutputColumn> columns, Formats formats) {}

    @Override
    public void describeNoRows() {}

    @Override
    public void functionResult(AnyValue value, boolean binary, TypeContext context) {}

    @Override
    public void suspended() {}

    @Override
    public void completed(String tag) {}

    @Override
    public void empty() {}

    @Override
    public void notice(Notice notice) {}

    @Override
    public void settingChanged(String name, String value) {}

    @Override
    public void notification(Notification notification) {}

    @Override
    public void wake() {}

    @Override
    public void hangUp(SqlException reason) {}

    @Override
    public InputStream copyIn(boolean binary, int columns) {
        throw noCopy();
    }

    @Override
    public void beginCopyOut(boolean binary, int columns) {
        throw noCopy();
    }

    @Override
    public void copyData(Bytes row) {
        throw noCopy();
    }

    @Override
    public void endCopyOut() {
        throw noCopy();
    }

    private static SqlException noCopy() {
        return SqlException.notSupported("COPY without a client");
    }
}
