package rubus.executor.function.catalog;

import static rubus.catalog.function.Volatility.VOLATILE;
import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.IO_ERROR;
import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;
import static rubus.storage.error.SqlState.UNDEFINED_FILE;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import rubus.catalog.function.CallSite;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.system.Access;
import rubus.catalog.system.LargeObjects;
import rubus.catalog.type.builtin.Types;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// The functions on large objects, which drivers call through the protocol's FunctionCall message.
public final class LargeObjectFunctions {
    private static final int WRITE = 0x20000;
    private static final int READ = 0x40000;
    private static final int FILE_CHUNK_BYTES = 1 << 20;

    private LargeObjectFunctions() {}

    @ScalarFunction(name = "lo_create", arguments = "oid", returns = "oid", volatility = VOLATILE)
    static long create(int oid, FunctionContext context) {
        return Integer.toUnsignedLong(forWriting("lo_create()", context).create(oid));
    }

    @ScalarFunction(name = "lo_creat", arguments = "int4", returns = "oid", volatility = VOLATILE)
    static long createAny(int unusedMode, FunctionContext context) {
        return Integer.toUnsignedLong(forWriting("lo_creat()", context).create(0));
    }

    @ScalarFunction(
            name = "lo_from_bytea",
            arguments = {"oid", "bytea"},
            returns = "oid",
            volatility = VOLATILE)
    static long createFrom(int wanted, Bytes content, FunctionContext context) {
        int oid = forWriting("lo_from_bytea()", context).create(wanted);
        put(oid, 0, content, context);
        return Integer.toUnsignedLong(oid);
    }

    @ScalarFunction(name = "lo_unlink", arguments = "oid", returns = "int4", volatility = VOLATILE)
    static int unlink(int oid, FunctionContext context) {
        forWriting("lo_unlink()", context).unlink(oid);
        return 1;
    }

    @ScalarFunction(
            name = "lo_put",
            arguments = {"oid", "int8", "bytea"},
            returns = "void",
            volatility = VOLATILE)
    static void put(int oid, long offset, Bytes content, FunctionContext context) {
        try (LargeObjects.Descriptor object = forWriting("lo_put()", context).open(oid, true)) {
            object.seek(offset);
            object.write(content);
        }
    }

    @ScalarFunction(name = "lo_get", arguments = "oid", returns = "bytea", volatility = VOLATILE)
    static Bytes getAll(int oid, FunctionContext context) {
        return get(oid, 0, Long.MAX_VALUE, context);
    }

    @ScalarFunction(
            name = "lo_get",
            arguments = {"oid", "int8", "int4"},
            returns = "bytea",
            volatility = VOLATILE)
    static Bytes get(int oid, long offset, long count, FunctionContext context) {
        if (count < 0) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "requested length cannot be negative");
        }
        try (LargeObjects.Descriptor object = LargeObjects.of(context).open(oid, false)) {
            object.seek(offset);
            return object.read(count);
        }
    }

    @ScalarFunction(
            name = "lo_open",
            arguments = {"oid", "int4"},
            returns = "int4",
            volatility = VOLATILE)
    static int open(int oid, int mode, FunctionContext context) {
        if ((mode & (READ | WRITE)) == 0) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "invalid flags for opening a large object: " + mode);
        }
        boolean writes = (mode & WRITE) != 0;
        LargeObjects objects = writes ? forWriting("lo_open(INV_WRITE)", context) : LargeObjects.of(context);
        return objects.register(objects.open(oid, writes));
    }

    @ScalarFunction(name = "lo_close", arguments = "int4", returns = "int4", volatility = VOLATILE)
    static int close(int descriptor, FunctionContext context) {
        LargeObjects.of(context).descriptor(descriptor).close();
        return 0;
    }

    @ScalarFunction(
            name = "loread",
            arguments = {"int4", "int4"},
            returns = "bytea",
            volatility = VOLATILE)
    static Bytes read(int descriptor, int count, FunctionContext context) {
        return LargeObjects.of(context).descriptor(descriptor).read(count);
    }

    @ScalarFunction(
            name = "lowrite",
            arguments = {"int4", "bytea"},
            returns = "int4",
            volatility = VOLATILE)
    static int write(int descriptor, Bytes content, FunctionContext context) {
        forWriting("lowrite()", context).descriptor(descriptor).write(content);
        return content.length();
    }

    @ScalarFunction(
            name = "lo_lseek",
            arguments = {"int4", "int4", "int4"},
            returns = "int4",
            volatility = VOLATILE)
    @ScalarFunction(
            name = "lo_lseek64",
            arguments = {"int4", "int8", "int4"},
            returns = "int8",
            volatility = VOLATILE)
    static long seek(int descriptor, long offset, int whence, CallSite site, FunctionContext context) {
        LargeObjects.Descriptor object = LargeObjects.of(context).descriptor(descriptor);
        object.seek(offset
                + switch (whence) {
                    case 0 -> 0;
                    case 1 -> object.position();
                    case 2 -> object.size();
                    default -> throw new SqlException(INVALID_PARAMETER_VALUE, "invalid whence setting: " + whence);
                });
        return position("lo_lseek", descriptor, site, context);
    }

    @ScalarFunction(name = "lo_tell", arguments = "int4", returns = "int4", volatility = VOLATILE)
    @ScalarFunction(name = "lo_tell64", arguments = "int4", returns = "int8", volatility = VOLATILE)
    static long tell(int descriptor, CallSite site, FunctionContext context) {
        return position("lo_tell", descriptor, site, context);
    }

    private static long position(String function, int descriptor, CallSite site, FunctionContext context) {
        long position = LargeObjects.of(context).descriptor(descriptor).position();
        if (site.resultType() == Types.INT4 && position > Integer.MAX_VALUE) {
            throw new SqlException(
                    NUMERIC_VALUE_OUT_OF_RANGE,
                    function + " result out of range for large-object descriptor " + descriptor);
        }
        return position;
    }

    @ScalarFunction(
            name = "lo_truncate",
            arguments = {"int4", "int4"},
            returns = "int4",
            volatility = VOLATILE)
    @ScalarFunction(
            name = "lo_truncate64",
            arguments = {"int4", "int8"},
            returns = "int4",
            volatility = VOLATILE)
    static int truncate(int descriptor, long length, FunctionContext context) {
        forWriting("lo_truncate()", context).descriptor(descriptor).truncate(length);
        return 0;
    }

    @ScalarFunction(
            name = "lo_import",
            arguments = {"text", "oid = 0"},
            returns = "oid",
            volatility = VOLATILE)
    static long importFile(String name, int wanted, FunctionContext context) {
        LargeObjects objects = forWriting("lo_import()", context);
        try (InputStream file = Files.newInputStream(serverFile("lo_import", name, context))) {
            int oid = objects.create(wanted);
            try (LargeObjects.Descriptor object = objects.open(oid, true)) {
                for (byte[] chunk = file.readNBytes(FILE_CHUNK_BYTES);
                        chunk.length > 0;
                        chunk = file.readNBytes(FILE_CHUNK_BYTES)) {
                    object.write(Bytes.of(chunk));
                }
            }
            return Integer.toUnsignedLong(oid);
        } catch (IOException | InvalidPathException e) {
            throw fileError("open", name, e);
        }
    }

    @ScalarFunction(
            name = "lo_export",
            arguments = {"oid", "text"},
            returns = "int4",
            volatility = VOLATILE)
    static int exportFile(int oid, String name, FunctionContext context) {
        try (LargeObjects.Descriptor object = LargeObjects.of(context).open(oid, false);
                OutputStream file = Files.newOutputStream(serverFile("lo_export", name, context))) {
            for (Bytes chunk = object.read(FILE_CHUNK_BYTES);
                    chunk.length() > 0;
                    chunk = object.read(FILE_CHUNK_BYTES)) {
                file.write(chunk.array(), chunk.offset(), chunk.length());
            }
            return 1;
        } catch (IOException | InvalidPathException e) {
            throw fileError("create", name, e);
        }
    }

    private static Path serverFile(String function, String name, FunctionContext context) {
        if (!Access.of(context).isSuperuser()) {
            throw new SqlException(INSUFFICIENT_PRIVILEGE, "permission denied for function " + function);
        }
        return context.engine().directory().resolve(name);
    }

    private static SqlException fileError(String verb, String name, Exception cause) {
        boolean missing = cause instanceof NoSuchFileException;
        return new SqlException(
                missing ? UNDEFINED_FILE : IO_ERROR,
                "could not " + verb + " server file \"" + name + "\": "
                        + (missing ? "No such file or directory" : cause.getMessage()),
                cause);
    }

    private static LargeObjects forWriting(String function, FunctionContext context) {
        context.requireWritable(function);
        return LargeObjects.of(context);
    }
}
