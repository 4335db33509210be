package rubus.storage.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The operating system's files. What it creates is for the server's user alone.
public final class DiskFileSystem implements FileSystem {
    /// A transfer from the Java heap goes through a native buffer of its size, which the JDK keeps for each thread.
    private static final int LARGEST_TRANSFER = 1 << 20;

    private static final String LOCK_PROPERTY_PREFIX = "rubus.lock.";

    private static final long WRITE_BEHIND_BYTES = 16 << 20;

    private final boolean syncs;
    /// The kernel reports a failed write once, so if a sync that nobody asked for hears of it, all later ones fail.
    private volatile @Nullable SqlException failureBehind;

    /// Without `syncs` the data survives the end of the process, but not the loss of power.
    public DiskFileSystem(boolean syncs) {
        this.syncs = syncs;
    }

    @Override
    public DataFile open(Path path) {
        return new DiskFile(path, () -> {}, READ, WRITE);
    }

    @Override
    public DataFile openOrCreate(Path path) {
        return new DiskFile(path, () -> {}, READ, WRITE, CREATE);
    }

    @Override
    public DataFile openToRead(Path path) {
        return new DiskFile(path, () -> {}, READ);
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
            try (DiskFile entries = new DiskFile(directory, () -> {}, READ)) {
                entries.force("fsync directory", true);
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
            file = new DiskFile(path, () -> System.clearProperty(claim), READ, WRITE, CREATE);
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

    private interface Operation {
        long on(FileChannel channel) throws IOException;
    }

    /// Interrupting a thread that uses a channel closes the channel for all threads, and an embedding program may
    /// interrupt its own. So the flag is put aside during each operation, and a channel that closes anyway is
    /// replaced.
    private final class DiskFile implements DataFile {
        private final Path path;
        private final OpenOption[] access;
        private final Runnable afterClose;
        private final AtomicLong unsyncedBytes = new AtomicLong();

        // Changed under this object's lock.
        private volatile FileChannel channel;
        private volatile CompletableFuture<Void> behind = CompletableFuture.completedFuture(null);
        private boolean closed;

        DiskFile(Path path, Runnable afterClose, OpenOption... options) {
            this.path = path;
            this.access = Stream.of(options).filter(option -> option != CREATE).toArray(OpenOption[]::new);
            this.afterClose = afterClose;
            this.channel = channel(path, options);
        }

        @Override
        public int read(long position, MemorySegment target) {
            return (int) perform("read file", open -> {
                int done = 0;
                while (done < target.byteSize()) {
                    int count = open.read(nextTransfer(target, done), position + done);
                    if (count < 0) {
                        break;
                    }
                    done += count;
                }
                return done;
            });
        }

        @Override
        public void write(long position, MemorySegment source) {
            perform("write to file", open -> {
                long done = 0;
                while (done < source.byteSize()) {
                    done += open.write(nextTransfer(source, done), position + done);
                }
                return done;
            });
            if (syncs && unsyncedBytes.addAndGet(source.byteSize()) >= WRITE_BEHIND_BYTES) {
                writeBehind();
            }
        }

        /// Gets the disk going on a long run of writes, so that the sync at its end has little left to wait for.
        private synchronized void writeBehind() {
            if (behind.isDone() && !closed) {
                unsyncedBytes.set(0);
                FileChannel open = channel;
                behind = CompletableFuture.runAsync(
                        () -> {
                            try {
                                open.force(false);
                            } catch (ClosedChannelException _) {
                                // The real sync will do the work.
                            } catch (IOException e) {
                                failureBehind = failure("fsync file", path, e);
                            }
                        },
                        task -> Thread.ofPlatform()
                                .daemon()
                                .name("rubus-write-behind")
                                .start(task));
            }
        }

        private static ByteBuffer nextTransfer(MemorySegment bytes, long done) {
            return bytes.asSlice(done, Math.min(LARGEST_TRANSFER, bytes.byteSize() - done))
                    .asByteBuffer();
        }

        @Override
        public long size() {
            return perform("seek to end of file", FileChannel::size);
        }

        @Override
        public void truncate(long size) {
            perform("truncate file", open -> {
                open.truncate(size);
                return size;
            });
        }

        @Override
        public void sync() {
            unsyncedBytes.set(0);
            force("fsync file", false);
            behind.join();
            if (failureBehind != null) {
                throw failureBehind;
            }
        }

        @Override
        public synchronized void close() {
            closed = true;
            behind.join();
            try {
                channel.close();
            } catch (IOException e) {
                throw failure("close file", path, e);
            } finally {
                afterClose.run();
            }
        }

        void force(String action, boolean withMetadata) {
            if (syncs) {
                perform(action, open -> {
                    open.force(withMetadata);
                    return 0;
                });
            }
        }

        private long perform(String action, Operation operation) {
            boolean interrupted = false;
            try {
                while (true) {
                    interrupted |= Thread.interrupted();
                    FileChannel used = channel;
                    try {
                        return operation.on(used);
                    } catch (ClosedChannelException e) {
                        replace(used, e);
                    }
                }
            } catch (IOException e) {
                throw failure(action, path, e);
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }

        private synchronized void replace(FileChannel used, ClosedChannelException failure)
                throws ClosedChannelException {
            if (closed) {
                throw failure;
            }
            if (channel == used) {
                channel = channel(path, access);
            }
        }
    }
}
