package rubus.executor.session;

import java.util.List;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeContext;
import rubus.executor.copy.CopyClient;
import rubus.executor.session.channel.Notification;
import rubus.executor.session.statement.Formats;
import rubus.executor.session.statement.OutputColumn;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;

/// Where a session's answers go. A method may wait for a slow client, and throws if the client has gone.
public interface Frontend extends CopyClient {
    void describeParameters(List<SqlType> types);

    void describeRows(List<OutputColumn> columns, Formats formats);

    void describeNoRows();

    void rows(Batch rows, List<OutputColumn> columns, Formats formats, TypeContext context);

    /// The result of a function that the client has called by its OID.
    void functionResult(AnyValue result, boolean binary, TypeContext context);

    /// The row limit was reached before the end of a portal.
    void suspended();

    void completed(String tag);

    /// There was no statement to run.
    void empty();

    void notice(Notice notice);

    /// A setting that clients keep track of has a new value.
    void settingChanged(String name, String value);

    void notification(Notification notification);

    /// Has [Session#awoken] called once the session waits for its client. Any thread may call this.
    void wake();

    /// Ends the connection soon. Any thread may call this.
    void hangUp(SqlException reason);
}
