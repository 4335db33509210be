package rubus.storage.vector;

import org.jspecify.annotations.Nullable;

/// A stream of batches.
@FunctionalInterface
public interface BatchSource extends AutoCloseable {
    /// The next rows, at least one, valid until the next call; or null at the end.
    @Nullable
    Batch next();

    /// Gives back files and memory. It may be called before the end, and more than once.
    @Override
    default void close() {}
}
