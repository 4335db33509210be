package rubus.storage.wal;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.file.DataFile;
import rubus.storage.file.FileSystem;

/// Writes the stream to its files.
///
/// A sync that has to record a larger file size costs a second trip to the disk. So a new file is filled with zeros a
/// step ahead of the commits, and old files are renamed for reuse instead of being removed.
final class WalFiles {
    private static final int PREALLOCATION_STEP = 1 << 20;

    private final WalDirectory directory;
    private final FileSystem fileSystem;

    // All guarded by this object.
    private final List<DataFile> filled = new ArrayList<>();
    private @Nullable DataFile current;
    private long currentNumber = -1;
    private long allocated;
    private long used;

    WalFiles(WalDirectory directory) {
        this.directory = directory;
        this.fileSystem = directory.fileSystem();
    }

    synchronized void write(long position, MemorySegment bytes) {
        long done = 0;
        while (done < bytes.byteSize()) {
            long offset = (position + done) % directory.fileBytes();
            long count = Math.min(bytes.byteSize() - done, directory.fileBytes() - offset);
            file((position + done) / directory.fileBytes()).write(offset, bytes.asSlice(done, count));
            used = offset + count;
            done += count;
        }
    }

    /// Makes everything written so far durable, while writing goes on. One thread at a time may call this.
    void sync() {
        List<DataFile> finished;
        DataFile last;
        synchronized (this) {
            finished = List.copyOf(filled);
            filled.clear();
            last = current;
            if (last != null && used > allocated) {
                preallocate(last);
            }
        }
        for (DataFile file : finished) {
            try (file) {
                file.sync();
            }
        }
        if (last != null) {
            last.sync();
        }
    }

    /// Gives up the files before `redo`, and keeps as many for reuse as fit in `budgetBytes` from there on.
    void recycle(long redo, long budgetBytes) {
        long firstNeeded = redo / directory.fileBytes();
        long lastWanted = firstNeeded + budgetBytes / directory.fileBytes() - 1;
        long[] numbers = directory.numbers();
        long next = numbers.length == 0 ? 0 : Math.max(firstNeeded, numbers[numbers.length - 1] + 1);
        for (int i = 0; i < numbers.length && numbers[i] < firstNeeded; i++) {
            Path old = directory.file(numbers[i]);
            synchronized (this) {
                next = Math.max(next, currentNumber + 1);
                if (next <= lastWanted) {
                    fileSystem.rename(old, directory.file(next++));
                    continue;
                }
            }
            fileSystem.delete(old);
        }
    }

    synchronized void close() {
        filled.forEach(DataFile::close);
        filled.clear();
        if (current != null) {
            current.close();
        }
    }

    private DataFile file(long number) {
        if (current == null || number != currentNumber) {
            fileSystem.createDirectories(directory.path());
            DataFile next = fileSystem.openOrCreate(directory.file(number));
            if (current != null) {
                filled.add(current);
            }
            current = next;
            currentNumber = number;
            allocated = next.size();
            fileSystem.syncDirectory(directory.path());
        }
        return current;
    }

    /// The steps grow with the file, so that a server that writes little starts quickly.
    private void preallocate(DataFile file) {
        long step = Math.clamp(used, PREALLOCATION_STEP / 16, PREALLOCATION_STEP);
        allocated = Math.min(used + step, directory.fileBytes());
        file.write(used, MemorySegment.ofArray(new byte[(int) (allocated - used)]));
    }
}
