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
/// @param firstXid the first transaction id of a new data directory
/// @param onFailure told once, on any thread, when the engine stops because durability can no longer be promised
public record EngineConfig(
        FileSystem fileSystem,
        int segments,
        long bufferBytes,
        long chunkCacheBytes,
        long maxWalBytes,
        int walFileBytes,
        Duration checkpointTimeout,
        long firstXid,
        Consumer<SqlException> onFailure) {

    public EngineConfig {
        if (segments < 1 || walFileBytes < 1 || maxWalBytes < 1 || firstXid < 0 || !checkpointTimeout.isPositive()) {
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
                Duration.ofMinutes(5),
                Xid.FIRST_NORMAL,
                _ -> {});
    }

    public EngineConfig withFileSystem(FileSystem fileSystem) {
        return new EngineConfig(
                fileSystem,
                segments,
                bufferBytes,
                chunkCacheBytes,
                maxWalBytes,
                walFileBytes,
                checkpointTimeout,
                firstXid,
                onFailure);
    }

    public EngineConfig withSegments(int segments) {
        return new EngineConfig(
                fileSystem,
                segments,
                bufferBytes,
                chunkCacheBytes,
                maxWalBytes,
                walFileBytes,
                checkpointTimeout,
                firstXid,
                onFailure);
    }

    public EngineConfig withBufferBytes(long bufferBytes) {
        return new EngineConfig(
                fileSystem,
                segments,
                bufferBytes,
                chunkCacheBytes,
                maxWalBytes,
                walFileBytes,
                checkpointTimeout,
                firstXid,
                onFailure);
    }

    public EngineConfig withChunkCacheBytes(long chunkCacheBytes) {
        return new EngineConfig(
                fileSystem,
                segments,
                bufferBytes,
                chunkCacheBytes,
                maxWalBytes,
                walFileBytes,
                checkpointTimeout,
                firstXid,
                onFailure);
    }

    public EngineConfig withMaxWalBytes(long maxWalBytes) {
        return new EngineConfig(
                fileSystem,
                segments,
                bufferBytes,
                chunkCacheBytes,
                maxWalBytes,
                walFileBytes,
                checkpointTimeout,
                firstXid,
                onFailure);
    }

    public EngineConfig withWalFileBytes(int walFileBytes) {
        return new EngineConfig(
                fileSystem,
                segments,
                bufferBytes,
                chunkCacheBytes,
                maxWalBytes,
                walFileBytes,
                checkpointTimeout,
                firstXid,
                onFailure);
    }

    public EngineConfig withCheckpointTimeout(Duration checkpointTimeout) {
        return new EngineConfig(
                fileSystem,
                segments,
                bufferBytes,
                chunkCacheBytes,
                maxWalBytes,
                walFileBytes,
                checkpointTimeout,
                firstXid,
                onFailure);
    }

    public EngineConfig withFirstXid(long firstXid) {
        return new EngineConfig(
                fileSystem,
                segments,
                bufferBytes,
                chunkCacheBytes,
                maxWalBytes,
                walFileBytes,
                checkpointTimeout,
                firstXid,
                onFailure);
    }

    public EngineConfig withOnFailure(Consumer<SqlException> onFailure) {
        return new EngineConfig(
                fileSystem,
                segments,
                bufferBytes,
                chunkCacheBytes,
                maxWalBytes,
                walFileBytes,
                checkpointTimeout,
                firstXid,
                onFailure);
    }
}
