package rubus.storage.engine;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32C;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.DataFile;
import rubus.storage.file.FileSystem;
import rubus.storage.file.RelationFile;
import rubus.storage.transaction.Counters;

/// What a server must know before it can read anything else. It is replaced whole, by a rename.
///
/// | offset | size | field                                  |
/// |--------|------|----------------------------------------|
/// | 0      | 4    | magic, `RUBS`                          |
/// | 4      | 4    | format version of the data directory   |
/// | 8      | 8    | system identifier                      |
/// | 16     | 4    | segments                               |
/// | 20     | 4    | size of a log file                     |
/// | 24     | 8    | the run that wrote the log after redo  |
/// | 32     | 8    | redo: where recovery starts            |
/// | 40     | 8    | how far the log is known to reach      |
/// | 48     | 48   | [Counters]                             |
/// | 96     | 4    | CRC-32C of the above                   |
/// | 100    | 16 n | a [RelationFile] and its blocks        |
/// |        | 4    | CRC-32C of all the above, if n > 0     |
///
/// @param writtenLengths how many blocks of each relation's main fork the checkpoint left on disk
record ControlFile(
        long systemIdentifier,
        int segments,
        int walFileBytes,
        long run,
        long redo,
        long logged,
        Counters counters,
        Map<RelationFile, Integer> writtenLengths) {
    static final String PATH = "global/pg_control";

    private static final int MAGIC = 0x53425552;
    private static final int FORMAT_VERSION = 1;
    private static final int CRC = 96;
    private static final int FIXED_BYTES = CRC + Integer.BYTES;
    private static final int LENGTH_BYTES = RelationFile.ENCODED_BYTES + Integer.BYTES;

    /// The log begins with its second file, so that a page with LSN 0 is older than every record.
    static ControlFile initial(EngineConfig config) {
        long identifier = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
        int walFileBytes = config.walFileBytes();
        return new ControlFile(
                identifier,
                config.segments(),
                walFileBytes,
                identifier,
                walFileBytes,
                walFileBytes,
                Counters.initial(config.firstXid()),
                Map.of());
    }

    static ControlFile read(FileSystem fileSystem, Path directory) {
        Path path = directory.resolve(PATH);
        ByteBuffer bytes;
        try (DataFile file = fileSystem.open(path)) {
            bytes = buffer(Math.max(FIXED_BYTES, Math.toIntExact(file.size())));
            file.read(0, MemorySegment.ofBuffer(bytes));
        }
        if (bytes.getInt() != MAGIC) {
            throw new SqlException(SqlState.DATA_CORRUPTED, "\"" + path + "\" is not a Rubus control file");
        }
        int version = bytes.getInt();
        if (version > FORMAT_VERSION) {
            throw new SqlException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "the data directory has format version " + version + ", but this server reads version "
                                    + FORMAT_VERSION)
                    .hint("Start it with the newer Rubus that wrote it.");
        }
        int lastCrc = bytes.limit() - Integer.BYTES;
        if (bytes.getInt(CRC) != checksum(bytes, CRC) || bytes.getInt(lastCrc) != checksum(bytes, lastCrc)) {
            throw new SqlException(SqlState.DATA_CORRUPTED, "incorrect checksum in control file \"" + path + "\"");
        }
        return new ControlFile(
                bytes.getLong(),
                bytes.getInt(),
                bytes.getInt(),
                bytes.getLong(),
                bytes.getLong(),
                bytes.getLong(),
                Counters.readFrom(bytes),
                readLengths(bytes.position(FIXED_BYTES)));
    }

    private static Map<RelationFile, Integer> readLengths(ByteBuffer bytes) {
        Map<RelationFile, Integer> lengths = new HashMap<>();
        while (bytes.remaining() >= LENGTH_BYTES) {
            lengths.put(RelationFile.readFrom(bytes), bytes.getInt());
        }
        return lengths;
    }

    ControlFile nextRun() {
        return new ControlFile(
                systemIdentifier, segments, walFileBytes, run + 1, redo, logged, counters, writtenLengths);
    }

    ControlFile withCheckpoint(
            long newRedo, long newLogged, Counters newCounters, Map<RelationFile, Integer> newLengths) {
        return new ControlFile(
                systemIdentifier, segments, walFileBytes, run, newRedo, newLogged, newCounters, newLengths);
    }

    void write(FileSystem fileSystem, Path directory) {
        ByteBuffer bytes = buffer(FIXED_BYTES + writtenLengths.size() * LENGTH_BYTES + Integer.BYTES)
                .putInt(MAGIC)
                .putInt(FORMAT_VERSION);
        bytes.putLong(systemIdentifier)
                .putInt(segments)
                .putInt(walFileBytes)
                .putLong(run)
                .putLong(redo)
                .putLong(logged);
        counters.writeTo(bytes);
        bytes.putInt(checksum(bytes, CRC));
        writtenLengths.forEach((relation, blocks) -> {
            relation.writeTo(bytes);
            bytes.putInt(blocks);
        });
        if (!writtenLengths.isEmpty()) {
            bytes.putInt(checksum(bytes, bytes.position()));
        }

        Path path = directory.resolve(PATH);
        Path parent = Objects.requireNonNull(path.getParent());
        Path draft = parent.resolve("pg_control.new");
        fileSystem.createDirectories(parent);
        try (DataFile file = fileSystem.openOrCreate(draft)) {
            file.write(0, MemorySegment.ofBuffer(bytes.flip()));
            // A crash may have left a longer draft.
            file.truncate(bytes.limit());
            file.sync();
        }
        fileSystem.rename(draft, path);
        fileSystem.syncDirectory(parent);
    }

    private static ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static int checksum(ByteBuffer bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.slice(0, length));
        return (int) crc.getValue();
    }
}
