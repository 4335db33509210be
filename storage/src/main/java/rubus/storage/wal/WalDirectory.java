package rubus.storage.wal;

import java.nio.file.Path;
import rubus.storage.file.DataFile;
import rubus.storage.file.FileSystem;

/// The log's files. File n holds the positions from n × `fileBytes` and is named by n in 16 hexadecimal digits.
public record WalDirectory(FileSystem fileSystem, Path path, int fileBytes) {
    /// A position as PostgreSQL prints it.
    public static String format(long position) {
        return String.format("%X/%X", position >>> Integer.SIZE, (int) position);
    }

    /// The file that holds a position.
    public Path fileAt(long position) {
        return file(position / fileBytes);
    }

    /// Whether a position's file exists and has all the bytes before it.
    public boolean reaches(long position) {
        long offset = position % fileBytes;
        if (offset == 0 || !fileSystem.exists(fileAt(position))) {
            return offset == 0;
        }
        try (DataFile file = fileSystem.open(fileAt(position))) {
            return file.size() >= offset;
        }
    }

    Path file(long number) {
        return path.resolve(String.format("%016X", number));
    }

    /// The numbers of the files that exist, in rising order.
    long[] numbers() {
        return fileSystem.list(path).stream()
                .map(file -> file.getFileName().toString())
                .filter(name -> name.matches("[0-7][0-9A-F]{15}"))
                .mapToLong(name -> Long.parseLong(name, 16))
                .toArray();
    }
}
