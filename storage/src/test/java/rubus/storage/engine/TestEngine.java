package rubus.storage.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Random;
import rubus.storage.buffer.PagedFile;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.FaultyFileSystem;
import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;
import rubus.storage.transaction.Backend;
import rubus.storage.transaction.Isolation;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionManager;

/// A small engine on a [FaultyFileSystem], which a test can crash and restart.
public final class TestEngine implements AutoCloseable {
    public static final Path DIRECTORY = Path.of("/data");

    private final EngineConfig config;
    private final Random random;
    private FaultyFileSystem disk = new FaultyFileSystem();
    private StorageEngine engine;

    public TestEngine() {
        this(smallConfig(), new Random(1));
    }

    public TestEngine(EngineConfig config, Random random) {
        this.config = config;
        this.random = random;
        this.engine = StorageEngine.open(DIRECTORY, config.withFileSystem(disk));
    }

    public static EngineConfig smallConfig() {
        return EngineConfig.defaults()
                .withBufferBytes(2 << 20)
                .withWalFileBytes(256 << 10)
                .withMaxWalBytes(8 << 20);
    }

    public StorageEngine engine() {
        return engine;
    }

    public FaultyFileSystem disk() {
        return disk;
    }

    public TransactionManager transactions() {
        return engine.transactions();
    }

    public Backend connect() {
        return transactions().connect(new Cancellation());
    }

    /// A transaction of a new session.
    public Transaction begin(Isolation isolation) {
        return connect().begin(isolation);
    }

    public Transaction begin() {
        return begin(Isolation.READ_COMMITTED);
    }

    /// Commits a new file and returns its main fork.
    public PagedFile createFile(RelationFile file) {
        Transaction transaction = begin();
        transaction.createFile(file);
        transaction.commit();
        return engine.buffers().file(file, Fork.MAIN);
    }

    public void losePower() {
        replaceDisk(disk.afterPowerLoss(random));
    }

    public void kill() {
        replaceDisk(disk.afterKill());
    }

    /// Opens the engine after [#close], [#kill] or [#losePower].
    public void open() {
        engine = StorageEngine.open(DIRECTORY, config.withFileSystem(disk));
    }

    public void crashAndRecover() {
        losePower();
        open();
    }

    @Override
    public void close() {
        engine.close();
    }

    private void replaceDisk(FaultyFileSystem next) {
        try {
            engine.close();
        } catch (SqlException e) {
            assertThat(e.state()).isEqualTo(SqlState.IO_ERROR);
        }
        disk = next;
    }
}
