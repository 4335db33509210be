package rubus.storage.engine;

import java.time.Duration;
import java.util.function.Consumer;
import rubus.storage.error.SqlException;
import rubus.storage.file.DiskFileSystem;
import rubus.storage.file.FileSystem;
import rubus.storage.transaction.Xid;

/// How an engine is set up. Start from [#defaults].
///
/// @param segments the number of segments of a new data directory; an existing one keeps its own
/// @param bufferBytes the most memory that the buffer pool takes
/// @param chunkCacheBytes the most memory that decoded chunks of column tables take, on the Java heap
/// @param maxWalBytes the size that checkpoints aim to keep the log below
/// @param walFileBytes the size of the log's files in a new data directory
/// @param logBytesPerThread how much log recovery must have to replay for each thread that it uses
/// @param backgroundPeriod the pause of the background threads, and so the most that a commit with
///     `synchronous_commit` off waits to become durable
/// @param firstXid the first transaction id of a new data directory
/// @param onFailure told once, on any thread, when the engine stops because durability can no longer be promised
public record EngineConfig(
        FileSystem fileSystem,
        int segments,
        long bufferBytes,
        long chunkCacheBytes,
        long maxWalBytes,
        int walFileBytes,
        int logBytesPerThread,
        Duration checkpointTimeout,
        Duration backgroundPeriod,
        long firstXid,
        Consumer<SqlException> onFailure) {

    public EngineConfig {
        if (segments < 1
                || walFileBytes < 1
                || logBytesPerThread < 1
                || maxWalBytes < 1
                || firstXid < 0
                || !checkpointTimeout.isPositive()) {
            throw new IllegalArgumentException("counts, sizes and times of a storage engine must be positive");
        }
    }

    public static EngineConfig defaults() {
        return new EngineConfig(
                new DiskFileSystem(true),
                1,
                1L << 30,
                256L << 20,
                1L << 30,
                16 << 20,
                4 << 20,
                Duration.ofMinutes(5),
                Duration.ofMillis(200),
                Xid.FIRST_NORMAL,
                _ -> {});
    }

    public EngineConfig withFileSystem(FileSystem value) {
        return with(draft -> draft.fileSystem = value);
    }

    public EngineConfig withSegments(int value) {
        return with(draft -> draft.segments = value);
    }

    public EngineConfig withBufferBytes(long value) {
        return with(draft -> draft.bufferBytes = value);
    }

    public EngineConfig withChunkCacheBytes(long value) {
        return with(draft -> draft.chunkCacheBytes = value);
    }

    public EngineConfig withMaxWalBytes(long value) {
        return with(draft -> draft.maxWalBytes = value);
    }

    public EngineConfig withWalFileBytes(int value) {
        return with(draft -> draft.walFileBytes = value);
    }

    public EngineConfig withLogBytesPerThread(int value) {
        return with(draft -> draft.logBytesPerThread = value);
    }

    public EngineConfig withCheckpointTimeout(Duration value) {
        return with(draft -> draft.checkpointTimeout = value);
    }

    public EngineConfig withBackgroundPeriod(Duration value) {
        return with(draft -> draft.backgroundPeriod = value);
    }

    public EngineConfig withFirstXid(long value) {
        return with(draft -> draft.firstXid = value);
    }

    public EngineConfig withOnFailure(Consumer<SqlException> value) {
        return with(draft -> draft.onFailure = value);
    }

    private EngineConfig with(Consumer<Draft> change) {
        Draft draft = new Draft();
        change.accept(draft);
        return new EngineConfig(
                draft.fileSystem,
                draft.segments,
                draft.bufferBytes,
                draft.chunkCacheBytes,
                draft.maxWalBytes,
                draft.walFileBytes,
                draft.logBytesPerThread,
                draft.checkpointTimeout,
                draft.backgroundPeriod,
                draft.firstXid,
                draft.onFailure);
    }

    private final class Draft {
        FileSystem fileSystem = fileSystem();
        int segments = segments();
        long bufferBytes = bufferBytes();
        long chunkCacheBytes = chunkCacheBytes();
        long maxWalBytes = maxWalBytes();
        int walFileBytes = walFileBytes();
        int logBytesPerThread = logBytesPerThread();
        Duration checkpointTimeout = checkpointTimeout();
        Duration backgroundPeriod = backgroundPeriod();
        long firstXid = firstXid();
        Consumer<SqlException> onFailure = onFailure();
    }
}
