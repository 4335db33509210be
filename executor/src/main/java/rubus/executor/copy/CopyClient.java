package rubus.executor.copy;

import java.io.InputStream;
import rubus.storage.vector.Bytes;

/// The other end of `COPY ... FROM STDIN` and `COPY ... TO STDOUT`.
public interface CopyClient {
    /// Asks for data. The stream ends when the client says so, and fails unchecked if the client gives up.
    InputStream copyIn(boolean binary, int columns);

    void beginCopyOut(boolean binary, int columns);

    /// Sends one row. The bytes are valid only during the call.
    void copyData(Bytes row);

    void endCopyOut();
}
