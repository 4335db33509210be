package rubus.storage.engine;

import java.nio.file.Path;
import rubus.storage.buffer.BufferPool;
import rubus.storage.file.FileSystem;
import rubus.storage.file.TemporaryFiles;
import rubus.storage.lock.LockManager;
import rubus.storage.transaction.TransactionManager;

public final class StorageEngine implements AutoCloseable {
    /// Opens a data directory, creating it if it is missing and recovering it if it was not shut down.
    public static StorageEngine open(Path directory, EngineConfig config) {
        throw new UnsupportedOperationException();
    }

    public Path directory() {
        throw new UnsupportedOperationException();
    }

    public int segmentCount() {
        throw new UnsupportedOperationException();
    }

    public long systemIdentifier() {
        throw new UnsupportedOperationException();
    }

    public FileSystem fileSystem() {
        throw new UnsupportedOperationException();
    }

    public BufferPool buffers() {
        throw new UnsupportedOperationException();
    }

    public LockManager locks() {
        throw new UnsupportedOperationException();
    }

    public TransactionManager transactions() {
        throw new UnsupportedOperationException();
    }

    public TemporaryFiles temporaryFiles() {
        throw new UnsupportedOperationException();
    }
    /// The end of the log, as `pg_current_wal_insert_lsn` shows it.
    public long walPosition() {
        throw new UnsupportedOperationException();
    }
    /// Whether [#markBootstrapped] was ever called. If not, opening has emptied the directory of relations.
    public boolean isBootstrapped() {
        throw new UnsupportedOperationException();
    }
    /// Records durably that the first catalogs are committed.
    public void markBootstrapped() {
        throw new UnsupportedOperationException();
    }

    public void checkpoint() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {
        throw new UnsupportedOperationException();
    }
}
