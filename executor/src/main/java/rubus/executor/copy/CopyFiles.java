package rubus.executor.copy;

import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;
import static rubus.storage.error.SqlState.INVALID_NAME;
import static rubus.storage.error.SqlState.IO_ERROR;
import static rubus.storage.error.SqlState.UNDEFINED_FILE;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// COPY from and to files on the server's machine. The caller checks that the user may do that.
public final class CopyFiles {
    private static final int WRITE_BYTES = 64 * 1024;

    private CopyFiles() {}

    /// Lets `reader` read a file, and returns its result. A relative name starts at `directory`.
    public static long read(Path directory, String name, ToLongFunction<InputStream> reader) {
        Path path = directory.resolve(path(name));
        if (Files.isDirectory(path)) {
            throw new SqlException(WRONG_OBJECT_TYPE, "\"" + name + "\" is a directory");
        }
        try (InputStream stream = Files.newInputStream(path)) {
            return reader.applyAsLong(stream);
        } catch (IOException e) {
            throw couldNotOpen(name, "reading", "COPY FROM instructs the server process to read a file.", e);
        }
    }

    /// Lets `writer` replace a file's content, and returns its result.
    public static long write(String name, ToLongFunction<Consumer<Bytes>> writer) {
        try (OutputStream stream = create(name)) {
            return writer.applyAsLong(piece -> {
                try {
                    stream.write(piece.array(), piece.offset(), piece.length());
                } catch (IOException e) {
                    throw couldNotWrite(e);
                }
            });
        } catch (IOException e) {
            throw couldNotWrite(e);
        }
    }

    private static OutputStream create(String name) {
        Path path = path(name);
        if (!path.isAbsolute()) {
            throw new SqlException(INVALID_NAME, "relative path not allowed for COPY to file");
        }
        try {
            return new BufferedOutputStream(Files.newOutputStream(path), WRITE_BYTES);
        } catch (IOException e) {
            throw couldNotOpen(name, "writing", "COPY TO instructs the server process to write a file.", e);
        }
    }

    private static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new SqlException(INVALID_NAME, "invalid file name \"" + name + "\": " + e.getReason(), e);
        }
    }

    private static SqlException couldNotOpen(String name, String purpose, String explanation, IOException cause) {
        String message = "could not open file \"" + name + "\" for " + purpose + ": ";
        String hint = explanation + " You may want a client-side facility such as psql's \\copy.";
        return switch (cause) {
            case NoSuchFileException _ ->
                new SqlException(UNDEFINED_FILE, message + "No such file or directory", cause).hint(hint);
            case AccessDeniedException _ ->
                new SqlException(INSUFFICIENT_PRIVILEGE, message + "Permission denied", cause).hint(hint);
            case FileSystemException other -> new SqlException(IO_ERROR, message + other.getReason(), cause);
            default -> new SqlException(IO_ERROR, message + cause.getMessage(), cause);
        };
    }

    private static SqlException couldNotWrite(IOException cause) {
        return new SqlException(IO_ERROR, "could not write to COPY file: " + cause.getMessage(), cause);
    }
}
