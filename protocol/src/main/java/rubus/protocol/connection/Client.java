package rubus.protocol.connection;

import java.io.InputStream;
import java.net.InetSocketAddress;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;
import rubus.protocol.message.MessageWriter;
import rubus.protocol.message.Report;

/// A connection, as its session sees it. Reading and writing throw, unchecked, once the client has gone.
public interface Client {
    /// Null on a Unix socket.
    @Nullable
    InetSocketAddress address();

    /// Whether it came through a Unix socket as the operating-system user who runs the server, and so gave no password.
    boolean isServerOwner();

    /// Null if the connection is not encrypted.
    @Nullable
    SSLSession tls();

    MessageWriter out();

    /// Asks the client for the data of a `COPY FROM STDIN`.
    InputStream copyIn(boolean binary, int columns);

    /// Has [Conversation#awoken] called once the connection waits for input. Any thread may call this.
    void wake();

    /// Ends the connection at its next wait or error, with `reason` as its last word. Any thread may call this.
    void hangUp(Report reason);
}
