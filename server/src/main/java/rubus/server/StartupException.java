package rubus.server;

import org.jspecify.annotations.Nullable;

/// A server could not start, for a reason that its message gives in one line.
public final class StartupException extends RuntimeException {
    private static final long serialVersionUID = 1;

    StartupException(String message) {
        this(message, null);
    }

    StartupException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
