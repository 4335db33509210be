package rubus.storage.appendoptimized;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.storage.appendoptimized.block.Block;
import rubus.storage.appendoptimized.block.BlockFile;
import rubus.storage.appendoptimized.block.BlockReader;
import rubus.storage.appendoptimized.block.MissingValues;
import rubus.storage.chunk.ChunkCache;
import rubus.storage.chunk.ChunkKey;
import rubus.storage.error.SqlException;
import rubus.storage.table.ScanColumn;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;

/// Decodes rows of one segment file at a time, by number. It opens only the files of the groups that its columns are
/// in.
final class FileReader {
    private final AppendOptimizedTable table;
    private final List<ScanColumn> columns;
    private final boolean keepsBlocks;
    private final Cursor[] cursors;

    /// The places among the columns that get the row's address.
    private final int[] addresses;

    private @Nullable SegmentFile file;
    private @Nullable Snapshot snapshot;
    private @Nullable Blocks anchor;
    /// The block of the anchor in which a row was last found.
    private @Nullable Block lastFound;
    private Widths widths = Widths.NONE;

    FileReader(AppendOptimizedTable table, List<ScanColumn> columns) {
        this(table, columns, false);
    }

    /// @param keepsBlocks whether blocks go through the chunk cache, for a caller that wants a few rows of each
    FileReader(AppendOptimizedTable table, List<ScanColumn> columns, boolean keepsBlocks) {
        this.keepsBlocks = keepsBlocks;
        this.table = table;
        this.columns = columns;
        for (ScanColumn column : columns) {
            if (column instanceof ScanColumn.Header header && !isAddress(header)) {
                throw SqlException.notSupported("system column \""
                        + header.name().toLowerCase(Locale.ROOT) + "\" of an append-optimized table");
            }
        }
        addresses = IntStream.range(0, columns.size())
                .filter(place -> isAddress(columns.get(place)))
                .toArray();
        cursors = columns.stream()
                .filter(column -> !isAddress(column))
                .mapToInt(column -> table.groupOf(column.source()))
                .distinct()
                .sorted()
                .mapToObj(Cursor::new)
                .toArray(Cursor[]::new);
    }

    /// Turns to a version of a file.
    ///
    /// @param view a snapshot that sees that version, under which to read the block directory; or null
    void open(SegmentFile version, @Nullable Snapshot view) {
        snapshot = view;
        if (version != file && !version.equals(file)) {
            file = version;
            anchor = null;
            lastFound = null;
            widths = table.slots().get(version.number()).widths();
            for (Cursor cursor : cursors) {
                cursor.blocks = null;
            }
        }
    }

    /// The blocks of a group that has every row of the file: one that is read anyway, or else the first.
    Blocks anchor() {
        if (anchor == null) {
            boolean isComplete = cursors.length > 0 && cursors[0].isStoredAt(0);
            anchor = table.completeBlocks(requireNonNull(file), isComplete ? cursors[0].group : 0, snapshot);
        }
        return anchor;
    }

    /// Whether the file has a row.
    boolean has(long row) {
        Block block = lastFound;
        if (block != null && row >= block.firstRow() && row < block.endRow()) {
            return true;
        }
        int index = requireNonNull(file).rows() > 0 ? anchor().holding(row) : -1;
        lastFound = index < 0 ? null : anchor().get(index);
        return index >= 0;
    }

    /// Adds at most `count` rows that lie in one block of the [#anchor], and returns how many, which is at least one.
    int append(long firstRow, int count, Batch out) {
        int rows = count;
        for (Cursor cursor : cursors) {
            rows = cursor.seek(firstRow, rows);
        }
        int at = out.size();
        out.reserve(at + rows);
        for (Cursor cursor : cursors) {
            rows = cursor.read(firstRow, rows, out, at);
        }
        int number = requireNonNull(file).number();
        for (int place : addresses) {
            LongVector tids = out.longs(place);
            for (int i = 0; i < rows; i++) {
                tids.set(at + i, RowAddress.of(number, firstRow + i));
            }
        }
        out.setSize(at + rows);
        return rows;
    }

    long bytesRead() {
        return Arrays.stream(cursors)
                .mapToLong(cursor -> cursor.reader.bytesRead())
                .sum();
    }

    private static boolean isAddress(ScanColumn column) {
        return column == ScanColumn.Header.CTID || column == ScanColumn.Header.INDEX_TID;
    }

    /// Reads one group's file.
    private final class Cursor {
        final int group;
        final BlockReader reader;

        @Nullable
        Blocks blocks;

        @Nullable
        BlockFile bytes;

        /// The block that the reader holds. Row numbers are never used again, so it outlasts any snapshot.
        @Nullable
        Block loaded;

        int loadedFile;
        boolean isMissing;

        Cursor(int group) {
            this.group = group;
            reader = table.format(group).reader(columns);
        }

        /// Whether the group has values to read for a row. It has none if it is a column that is younger, or dropped.
        boolean isStoredAt(long row) {
            return !table.isColumnar()
                    || (group < widths.at(row)
                            && !table.spec().columns().get(group).dropped());
        }

        boolean holds(long row) {
            Block block = loaded;
            return block != null
                    && loadedFile == requireNonNull(file).number()
                    && row >= block.firstRow()
                    && row < block.endRow();
        }

        /// Loads the row's block, and returns how many of `count` rows it has.
        int seek(long row, int count) {
            SegmentFile version = requireNonNull(file);
            boolean isLoaded = holds(row);
            isMissing = !isLoaded && !isStoredAt(row);
            if (isMissing) {
                return count;
            }
            return (int) Math.min(count, (isLoaded ? requireNonNull(loaded) : load(version, row)).endRow() - row);
        }

        int read(long row, int count, Batch out, int at) {
            if (!isMissing) {
                return reader.read((int) (row - requireNonNull(loaded).firstRow()), count, out, at);
            }
            for (int place = 0; place < columns.size(); place++) {
                if (columns.get(place).source() == group) {
                    MissingValues.fill(
                            table.spec().columns().get(group), columns.get(place), out.column(place), at, count);
                }
            }
            return count;
        }

        private Block load(SegmentFile version, long row) {
            if (blocks == null || bytes == null) {
                bytes = table.bytes(version, group);
                blocks = table.blocks(version, group, snapshot);
            }
            int index = blocks.holding(row);
            if (index < 0) {
                throw Block.damaged(bytes, version.extent(group).end(), "No block before it holds row " + row + ".");
            }
            Block block = blocks.get(index);
            loaded = null;
            if (keepsBlocks) {
                reader.use(bytes, block, widths.at(row), cached(version, bytes, block));
            } else {
                reader.load(bytes, block, widths.at(row));
            }
            loaded = block;
            loadedFile = version.number();
            return block;
        }

        private BlockReader.Opened cached(SegmentFile version, BlockFile from, Block block) {
            ChunkCache cache = table.engine().chunks();
            // Chunks have the columns from 0 up.
            ChunkKey key = new ChunkKey(table.spec().file(), version.number(), -1 - group, block.firstRow());
            BlockReader.Opened opened = cache.find(key, block.endRow(), BlockReader.Opened.class);
            if (opened == null) {
                opened = reader.openToShare(from, block);
                cache.put(key, block.endRow(), opened);
            }
            return opened;
        }
    }
}
