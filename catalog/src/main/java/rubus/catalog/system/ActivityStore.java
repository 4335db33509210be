package rubus.catalog.system;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;
import rubus.storage.engine.StorageEngine;
import rubus.storage.file.DataFile;
import rubus.storage.file.FileSystem;
import rubus.storage.file.RelationFile;
import rubus.storage.table.TableActivity;

/// The running counts of every table, which outlive its descriptors and a clean restart. After a crash they start from
/// zero, as in PostgreSQL: the file is written at shutdown and removed at start-up.
///
/// | size   | field of `global/pg_activity`                               |
/// |--------|-------------------------------------------------------------|
/// | 4      | CRC-32C of the rest                                         |
/// | 4      | bytes in an entry, which tell another version's file        |
/// | 12 + n | for each entry: database, table, segment, [TableActivity]   |
final class ActivityStore {
    private static final String FILE = "global/pg_activity";
    private static final int HEADER_BYTES = 2 * Integer.BYTES;
    private static final int ENTRY_BYTES = 3 * Integer.BYTES + TableActivity.ENCODED_BYTES;

    private record Key(int database, int table, int segment) {}

    private final FileSystem fileSystem;
    private final Path path;
    private final int segments;
    private final Map<Key, TableActivity> activity = new ConcurrentHashMap<>();

    ActivityStore(StorageEngine engine) {
        fileSystem = engine.fileSystem();
        path = engine.directory().resolve(FILE);
        segments = engine.segmentCount();
        if (fileSystem.exists(path)) {
            load();
            fileSystem.delete(path);
            fileSystem.syncDirectory(requireNonNull(path.getParent()));
        }
    }

    TableActivity of(int database, int table, int segment) {
        return activity.computeIfAbsent(new Key(database, table, segment), _ -> new TableActivity());
    }

    void forget(int database, int table) {
        for (int segment = RelationFile.COORDINATOR; segment < segments; segment++) {
            activity.remove(new Key(database, table, segment));
        }
    }

    void forget(int database) {
        activity.keySet().removeIf(key -> key.database == database);
    }

    void save() {
        Map<Key, TableActivity> entries = Map.copyOf(activity);
        ByteBuffer bytes = allocate(HEADER_BYTES + entries.size() * ENTRY_BYTES);
        bytes.putInt(0).putInt(ENTRY_BYTES);
        entries.forEach((key, counts) ->
                counts.writeTo(bytes.putInt(key.database).putInt(key.table).putInt(key.segment)));
        bytes.putInt(0, checksum(bytes));
        try (DataFile file = fileSystem.openOrCreate(path)) {
            file.write(0, MemorySegment.ofBuffer(bytes.flip()));
            file.sync();
        }
        fileSystem.syncDirectory(requireNonNull(path.getParent()));
    }

    /// A damaged file is no worse than a crash, and is passed over.
    private void load() {
        try (DataFile file = fileSystem.open(path)) {
            ByteBuffer bytes = allocate(Math.clamp(file.size(), HEADER_BYTES, 1 << 30));
            file.read(0, MemorySegment.ofBuffer(bytes));
            boolean intact = bytes.getInt() == checksum(bytes) && bytes.getInt() == ENTRY_BYTES;
            while (intact && bytes.remaining() >= ENTRY_BYTES) {
                activity.put(new Key(bytes.getInt(), bytes.getInt(), bytes.getInt()), TableActivity.readFrom(bytes));
            }
        }
    }

    private static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.slice(Integer.BYTES, bytes.capacity() - Integer.BYTES));
        return (int) crc.getValue();
    }
}
