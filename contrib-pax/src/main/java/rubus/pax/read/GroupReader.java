package rubus.pax.read;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.builtin.Types;
import rubus.pax.format.ColumnData;
import rubus.pax.format.Group;
import rubus.pax.format.PorcFile;
import rubus.pax.format.ReadBuffer;
import rubus.pax.store.Directory;
import rubus.pax.store.FileEntry;
import rubus.pax.store.RowAddress;
import rubus.pax.store.Store;
import rubus.storage.appendoptimized.block.MissingValues;
import rubus.storage.chunk.Chunk;
import rubus.storage.chunk.ChunkCache;
import rubus.storage.chunk.ChunkKey;
import rubus.storage.compression.ValueCompression;
import rubus.storage.error.SqlException;
import rubus.storage.table.ScanColumn;
import rubus.storage.value.ValueType;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Reads one group of a file, as far as it is asked to. Rows count from the start of the file. It belongs to one
/// thread.
final class GroupReader {
    private final Store store;
    private final FileEntry file;
    private final PorcFile tail;
    private final int index;
    private final ReadBuffer buffer;
    private final int chunkRows;
    private final Map<Integer, ColumnData> decoded = new HashMap<>();
    private @Nullable Group group;

    GroupReader(Store store, FileEntry file, PorcFile tail, int index, ReadBuffer buffer) {
        this.store = store;
        this.file = file;
        this.tail = tail;
        this.index = index;
        this.buffer = buffer;
        // A toasted value is large, so a chunk has about one of them.
        this.chunkRows = Math.clamp((endRow() - firstRow()) / Math.max(1, tail.toastedValues(index)), 1, Chunk.ROWS);
    }

    /// `known` if that holds the row, and otherwise a reader of the group that does.
    static GroupReader around(@Nullable GroupReader known, Store store, FileEntry file, int row, ReadBuffer buffer) {
        if (known != null && known.file == file && row >= known.firstRow() && row < known.endRow()) {
            return known;
        }
        PorcFile tail = store.tail(file);
        return new GroupReader(store, file, tail, tail.groupOf(row), buffer);
    }

    int firstRow() {
        return tail.firstRow(index);
    }

    int endRow() {
        return tail.firstRow(index + 1);
    }

    int chunkStart(int row) {
        return row - (row - firstRow()) % chunkRows;
    }

    int chunkEnd(int row) {
        return Math.min(chunkStart(row) + chunkRows, endRow());
    }

    /// Whether the file holds these values, so that their chunks are cached.
    boolean isStored(ScanColumn wanted) {
        return wanted instanceof ScanColumn.Value(int column) && holds(column);
    }

    /// The chunk that a row is in.
    Chunk chunk(ScanColumn wanted, int row) {
        int first = chunkStart(row);
        int end = chunkEnd(row);
        if (!(wanted instanceof ScanColumn.Value(int column) && holds(column))) {
            return decodeChunk(wanted, first, end);
        }
        ChunkCache cache = store.engine().chunks();
        ChunkKey key = store.key(file, column, first);
        Chunk chunk = cache.find(key, end - 1);
        if (chunk == null) {
            chunk = decodeChunk(wanted, first, end);
            cache.put(key, end - 1, chunk);
        }
        return chunk;
    }

    /// The chunk with a [stored][#isStored] value. A whole stream must be decoded for one value, so if that
    /// was needed, the group's other chunks are cached too.
    Chunk fetch(ScanColumn wanted, int row) {
        int streams = decoded.size();
        Chunk found = chunk(wanted, row);
        if (decoded.size() > streams && tail.toastedValues(index) == 0) {
            for (int first = firstRow(); first < endRow(); first = chunkEnd(first)) {
                chunk(wanted, first);
            }
        }
        return found;
    }

    /// Sets rows of `out` without the cache. They may refer to the group's decoded streams.
    void read(ScanColumn wanted, int from, int count, Vector out, int outRow) {
        int column = switch (wanted) {
            case ScanColumn.Value value -> value.column();
            case ScanColumn.StoredSize size -> size.column();
            case ScanColumn.Compression compression -> compression.column();
            case ScanColumn.Header _ -> -1;
        };
        if (wanted instanceof ScanColumn.Header header) {
            readHeader(header, from, count, ((LongVector) out).slots(), outRow);
        } else if (!holds(column)) {
            MissingValues.fill(store.spec().columns().get(column), wanted, out, outRow, count);
        } else if (wanted instanceof ScanColumn.Value) {
            data(column).read(from - firstRow(), count, out, outRow);
        } else {
            for (int i = 0; i < count; i++) {
                describe(data(column), from - firstRow() + i, out, outRow + i);
            }
        }
    }

    /// Sets a row of `out` to a value's stored size if it holds longs, and otherwise to its compression method.
    private static void describe(ColumnData values, int row, Vector out, int outRow) {
        ValueCompression method = values.compression(row);
        if (out instanceof LongVector sizes && !values.isNull(row)) {
            sizes.set(outRow, values.storedSize(row));
        } else if (out instanceof BytesVector names && method != null) {
            names.setString(outRow, method.sqlName());
        } else {
            out.setNull(outRow);
        }
    }

    private void readHeader(ScanColumn.Header header, int from, int count, long[] out, int first) {
        switch (header) {
            case CTID, INDEX_TID -> {
                int number = file.number();
                for (int i = 0; i < count; i++) {
                    out[first + i] = RowAddress.of(number, from + i);
                }
            }
            case XMIN ->
                Arrays.fill(out, first, first + count, Integer.toUnsignedLong((int)
                        file.statistics().getWriterXid()));
            case XMAX, CMIN, CMAX ->
                throw SqlException.notSupported(
                        "system column \"" + header.name().toLowerCase(Locale.ROOT) + "\" of a PAX table");
        }
    }

    private Chunk decodeChunk(ScanColumn wanted, int first, int end) {
        ValueType type = switch (wanted) {
            case ScanColumn.Value(int column) ->
                store.spec().columns().get(column).type();
            case ScanColumn.Compression _ -> Types.TEXT;
            case ScanColumn.StoredSize _, ScanColumn.Header _ -> Types.INT8;
        };
        Vector values = type.newVector();
        values.reset(end - first);
        read(wanted, first, end - first, values, 0);
        return Chunk.of(type, values, end - first);
    }

    private boolean holds(int column) {
        return column < tail.columnCount()
                && !store.spec().columns().get(column).dropped();
    }

    private ColumnData data(int column) {
        return decoded.computeIfAbsent(
                column,
                _ -> group().column(column, store.spec().columns().get(column).type(), buffer));
    }

    private Group group() {
        if (group == null) {
            Directory directory = store.directory();
            group = tail.group(
                    index,
                    directory.source(Directory.dataName(file.number())),
                    directory.source(Directory.toastName(file.number())));
        }
        return group;
    }
}
