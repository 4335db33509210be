package rubus.protocol.connection;

/// Unwinds a connection's thread when there is no one left to talk to.
final class Disconnected extends RuntimeException {
    private static final long serialVersionUID = 1;

    Disconnected() {
        super("the connection has ended", null, false, false);
    }
}
