package rubus.storage.buffer;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import rubus.storage.file.CachedFile;
import rubus.storage.file.RelationFile;
import rubus.storage.page.Page;
import rubus.storage.page.PageChecksum;

/// For each relation, how many blocks of its main fork are known to be on disk with a checksum.
///
/// A page of zeros, or a missing one, is normal past that length, where a crash leaves holes. Before it, it is damage.
/// Each checkpoint advances the lengths, syncs the files and keeps the lengths in the control file. A length shrinks
/// only with a truncation or a removal, which recovery repeats.
final class WrittenLengths {
    private final Map<RelationFile, Integer> blocks;

    WrittenLengths(Map<RelationFile, Integer> recorded) {
        blocks = new ConcurrentHashMap<>(recorded);
    }

    int of(RelationFile relation) {
        return blocks.getOrDefault(relation, 0);
    }

    Map<RelationFile, Integer> all() {
        return Map.copyOf(blocks);
    }

    void cut(RelationFile relation, int most) {
        blocks.computeIfPresent(relation, (_, length) -> most == 0 ? null : Math.min(length, most));
    }

    /// Takes in the next block of a file, and writes an empty page there if it is a hole. The caller keeps all other
    /// writers away from the file.
    ///
    /// @return false if the file ends before that block
    boolean advance(RelationFile relation, CachedFile file, Page scratch) {
        int block = of(relation);
        long position = (long) block * Page.SIZE;
        MemorySegment header = scratch.bytes().asSlice(0, Page.CHECKSUM + Short.BYTES);
        if (file.readAvailable(position, header) < header.byteSize()) {
            return false;
        }
        if (PageChecksum.isAbsent(scratch)) {
            file.read(position, scratch.bytes());
            if (PageChecksum.isIntact(scratch, block)) {
                PageChecksum.stamp(scratch, block);
                file.write(position, scratch.bytes());
            }
        }
        // A server that was killed may have written the block without syncing it.
        file.syncAtCheckpoint();
        blocks.put(relation, block + 1);
        return true;
    }
}
