package rubus.protocol.connection;

import rubus.protocol.message.Bind;
import rubus.protocol.message.FunctionCall;
import rubus.protocol.message.TransactionStatus;

/// A session, as its connection sees it: a method for each request, all called on the connection's thread.
///
/// A method writes its results to the [Client] and throws on an error. The connection sends the errors, the
/// acknowledgements of Parse, Bind and Close, and ReadyForQuery. An empty name means the unnamed statement or portal.
public interface Conversation extends AutoCloseable {
    int processId();

    /// What a cancel request has to quote.
    int secret();

    /// Runs the statements of a Query message. Their encoding has not been checked.
    void query(byte[] text);

    /// Prepares a statement.
    ///
    /// @param parameterTypes OIDs for the first parameters; 0 leaves a type to be inferred
    void parse(String statement, byte[] text, int[] parameterTypes);

    void bind(Bind request);

    void describeStatement(String statement);

    void describePortal(String portal);

    /// Runs a portal, or goes on with it.
    ///
    /// @param rowLimit the most rows to send before suspending the portal, or 0 for all
    void execute(String portal, int rowLimit);

    /// Calls a function, in a transaction of its own unless one is open, and writes its result.
    void call(FunctionCall request);

    void closeStatement(String statement);

    void closePortal(String portal);

    /// Ends a series of extended-query requests.
    void sync();

    /// Undoes what an error has to undo. It follows every error, the connection's own included.
    void abort();

    /// Writes whatever the client has to know before it sends its next query.
    TransactionStatus ready();

    /// Writes whatever has come for the client since a [Client#wake].
    void awoken();

    /// Ends the session, however the connection ended.
    @Override
    void close();
}
