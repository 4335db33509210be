package rubus.server.wire;

import rubus.executor.session.ExtendedQueries;
import rubus.executor.session.Session;
import rubus.executor.session.statement.Formats;
import rubus.protocol.connection.Conversation;
import rubus.protocol.message.Bind;
import rubus.protocol.message.FunctionCall;
import rubus.protocol.message.TransactionStatus;
import rubus.storage.vector.Bytes;

/// Passes a connection's requests to its session.
record SqlConversation(Session session) implements Conversation {
    @Override
    public int processId() {
        return session.handle().backend().pid();
    }

    @Override
    public int secret() {
        return session.handle().secret();
    }

    @Override
    public void query(byte[] text) {
        session.query(Bytes.of(text));
    }

    @Override
    public void parse(String statement, byte[] text, int[] parameterTypes) {
        session.extended().parse(statement, Bytes.of(text), parameterTypes);
    }

    @Override
    public void bind(Bind request) {
        var values = new ExtendedQueries.Values(request.values(), new Formats(request.binaryParameters()));
        session.extended().bind(request.portal(), request.statement(), values, new Formats(request.binaryResults()));
    }

    @Override
    public void describeStatement(String statement) {
        session.extended().describeStatement(statement);
    }

    @Override
    public void describePortal(String portal) {
        session.extended().describePortal(portal);
    }

    @Override
    public void execute(String portal, int rowLimit) {
        session.extended().execute(portal, rowLimit);
    }

    @Override
    public void closeStatement(String statement) {
        session.extended().closeStatement(statement);
    }

    @Override
    public void closePortal(String portal) {
        session.extended().closePortal(portal);
    }

    @Override
    public void sync() {
        session.extended().sync();
    }

    @Override
    public void call(FunctionCall request) {
        var arguments = new ExtendedQueries.Values(request.arguments(), new Formats(request.binaryArguments()));
        session.extended().call(request.function(), arguments, request.binaryResult());
    }

    @Override
    public void abort() {
        session.abort();
    }

    @Override
    public TransactionStatus ready() {
        return switch (session.ready()) {
            case IDLE, ACTIVE -> TransactionStatus.IDLE;
            case IDLE_IN_TRANSACTION -> TransactionStatus.IN_BLOCK;
            case IDLE_IN_FAILED_TRANSACTION -> TransactionStatus.FAILED;
        };
    }

    @Override
    public void awoken() {
        session.awoken();
    }

    @Override
    public void close() {
        session.close();
    }
}
