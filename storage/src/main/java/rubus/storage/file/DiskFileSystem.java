package rubus.storage.file;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The operating system's files. What it creates is for the server's user alone.
public final class DiskFileSystem implements FileSystem {
    /// A transfer from the Java heap goes through a native buffer of its size, which the JDK keeps for each thread.
    private static final int LARGEST_TRANSFER = 1 << 20;

    private static final String LOCK_PROPERTY_PREFIX = "rubus.lock.";

    private final boolean syncs;

    /// Without `syncs` the data survives the end of the process, but not the loss of power.
    public DiskFileSystem(boolean syncs) {
        this.syncs = syncs;
    }

    @Override
    public DataFile open(Path path) {
        return new DiskFile(path, channel(path, StandardOpenOption.READ, StandardOpenOption.WRITE), () -> {});
    }

    @Override
    public DataFile openOrCreate(Path path) {
        return new DiskFile(path, createdChannel(path), () -> {});
    }

    @Override
    public DataFile openToRead(Path path) {
        return new DiskFile(path, channel(path, StandardOpenOption.READ), () -> {});
    }

    @Override
    public boolean isDirectory(Path path) {
        return Files.isDirectory(path);
    }

    @Override
    public boolean exists(Path path) {
        return Files.exists(path);
    }

    @Override
    public void createDirectory(Path path) {
        try {
            Files.createDirectories(path, permissions(path, "rwx------"));
        } catch (IOException e) {
            throw failure("create directory", path, e);
        }
    }

    @Override
    public List<Path> list(Path directory) {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.sorted().toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw failure("open directory", directory, e);
        }
    }

    @Override
    public boolean delete(Path path) {
        try {
            return Files.deleteIfExists(path);
        } catch (IOException e) {
            throw failure("remove file", path, e);
        }
    }

    @Override
    public void rename(Path from, Path to) {
        try {
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw failure("rename file", from, e);
        }
    }

    @Override
    public void syncDirectory(Path directory) {
        if (syncs) {
            try (FileChannel channel = channel(directory, StandardOpenOption.READ)) {
                channel.force(true);
            } catch (IOException e) {
                throw failure("fsync directory", directory, e);
            }
        }
    }

    /// POSIX drops a process's lock when the process closes any descriptor of the file. So a second claimant in this
    /// JVM must be turned away before it opens the file, and a system property is the one register that all class
    /// loaders share.
    @Override
    public @Nullable DataFile tryLock(Path path) {
        String claim = LOCK_PROPERTY_PREFIX + realPath(path);
        if (System.getProperties().putIfAbsent(claim, "held") != null) {
            return null;
        }
        DiskFile file = null;
        boolean locked = false;
        try {
            file = new DiskFile(path, createdChannel(path), () -> System.clearProperty(claim));
            locked = file.channel.tryLock() != null;
            return locked ? file : null;
        } catch (IOException e) {
            throw failure("lock file", path, e);
        } finally {
            if (file == null) {
                System.clearProperty(claim);
            } else if (!locked) {
                file.close();
            }
        }
    }

    private static Path realPath(Path file) {
        try {
            return file.toAbsolutePath().resolveSibling(".").toRealPath().resolve(file.getFileName());
        } catch (IOException e) {
            throw failure("lock file", file, e);
        }
    }

    private static FileChannel createdChannel(Path path) {
        return channel(path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.CREATE);
    }

    private static FileChannel channel(Path path, OpenOption... options) {
        try {
            return FileChannel.open(path, Set.of(options), permissions(path, "rw-------"));
        } catch (IOException e) {
            throw failure("open file", path, e);
        }
    }

    private static FileAttribute<?>[] permissions(Path path, String mode) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    private static SqlException failure(String action, Path path, IOException cause) {
        String reason = switch (cause) {
            case NoSuchFileException _ -> "No such file or directory";
            case AccessDeniedException _ -> "Permission denied";
            case FileAlreadyExistsException _ -> "File exists";
            case FileSystemException refused when refused.getReason() != null -> refused.getReason();
            default -> Objects.requireNonNullElse(cause.getMessage(), cause.toString());
        };
        SqlState state = switch (reason) {
            case "No such file or directory" -> SqlState.UNDEFINED_FILE;
            case "Permission denied" -> SqlState.INSUFFICIENT_PRIVILEGE;
            case "No space left on device", "Disk quota exceeded" -> SqlState.DISK_FULL;
            case "Too many open files" -> SqlState.INSUFFICIENT_RESOURCES;
            default -> SqlState.IO_ERROR;
        };
        return new SqlException(state, "could not " + action + " \"" + path + "\": " + reason, cause);
    }

    private final class DiskFile implements DataFile {
        private final Path path;
        private final FileChannel channel;
        private final Runnable afterClose;

        DiskFile(Path path, FileChannel channel, Runnable afterClose) {
            this.path = path;
            this.channel = channel;
            this.afterClose = afterClose;
        }

        @Override
        public int read(long position, MemorySegment target) {
            try {
                int done = 0;
                while (done < target.byteSize()) {
                    int count = channel.read(nextTransfer(target, done), position + done);
                    if (count < 0) {
                        break;
                    }
                    done += count;
                }
                return done;
            } catch (IOException e) {
                throw failure("read file", path, e);
            }
        }

        @Override
        public void write(long position, MemorySegment source) {
            try {
                long done = 0;
                while (done < source.byteSize()) {
                    done += channel.write(nextTransfer(source, done), position + done);
                }
            } catch (IOException e) {
                throw failure("write to file", path, e);
            }
        }

        private static ByteBuffer nextTransfer(MemorySegment bytes, long done) {
            return bytes.asSlice(done, Math.min(LARGEST_TRANSFER, bytes.byteSize() - done))
                    .asByteBuffer();
        }

        @Override
        public long size() {
            try {
                return channel.size();
            } catch (IOException e) {
                throw failure("seek to end of file", path, e);
            }
        }

        @Override
        public void truncate(long size) {
            try {
                channel.truncate(size);
            } catch (IOException e) {
                throw failure("truncate file", path, e);
            }
        }

        @Override
        public void sync() {
            if (syncs) {
                try {
                    channel.force(false);
                } catch (IOException e) {
                    throw failure("fsync file", path, e);
                }
            }
        }

        @Override
        public void close() {
            try {
                channel.close();
            } catch (IOException e) {
                throw failure("close file", path, e);
            } finally {
                afterClose.run();
            }
        }
    }
}
