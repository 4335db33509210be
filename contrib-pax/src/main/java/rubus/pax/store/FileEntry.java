package rubus.pax.store;

import static rubus.storage.error.SqlState.DATA_CORRUPTED;

import com.google.protobuf.InvalidProtocolBufferException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.pax.proto.FileStatistics;
import rubus.pax.proto.VisimapInformation;
import rubus.storage.error.SqlException;
import rubus.storage.table.SideRow;
import rubus.storage.vector.Bytes;

/// One version of a file's row in `pg_pax_blocks_N`. It is immutable.
public final class FileEntry {
    public static final String COLUMNS = """
            ptblockname int4, pttupcount int4, ptblocksize int4, ptstatistics paxauxstats, ptvisimapname name?,
            ptexistexttoast bool, ptisclustered bool""";

    private static final int NUMBER = 0;
    private static final int ROWS = 1;
    private static final int LENGTH = 2;
    private static final int STATISTICS = 3;
    private static final int VISIMAP_NAME = 4;
    private static final int HAS_TOAST_FILE = 5;
    private static final int IS_CLUSTERED = 6;

    /// A file with this many rows or bytes is not worth merging.
    private static final int SMALL_FILE_ROWS = 65_536;

    private static final int SMALL_FILE_BYTES = 4 << 20;

    private final SideRow row;
    private final FileStatistics statistics;

    private FileEntry(SideRow row, FileStatistics statistics) {
        this.row = row;
        this.statistics = statistics;
    }

    public static FileEntry of(int number, int rows, int length, FileStatistics statistics, boolean clustered) {
        SideRow row = new SideRow(IS_CLUSTERED + 1)
                .set(NUMBER, number)
                .set(ROWS, rows)
                .set(LENGTH, length)
                .set(STATISTICS, Bytes.of(statistics.toByteArray()))
                .set(HAS_TOAST_FILE, statistics.getToastLength() > 0 ? 1 : 0)
                .set(IS_CLUSTERED, clustered ? 1 : 0);
        return new FileEntry(row, statistics);
    }

    static FileEntry of(SideRow row) {
        return new FileEntry(row, parseStatistics(row.getBytes(STATISTICS)));
    }

    public static FileStatistics parseStatistics(Bytes value) {
        try {
            return FileStatistics.parser().parseFrom(value.array(), value.offset(), value.length());
        } catch (InvalidProtocolBufferException _) {
            throw new SqlException(DATA_CORRUPTED, "the statistics of a PAX file cannot be parsed");
        }
    }

    public int number() {
        return row.getInt(NUMBER);
    }

    /// Deleted ones included.
    public int rows() {
        return row.getInt(ROWS);
    }

    public int deletedRows() {
        return statistics.getVisimap().getDeletedRows();
    }

    public int liveRows() {
        return rows() - deletedRows();
    }

    public int groups() {
        return statistics.getChecksums().getGroupsCount();
    }

    /// That of the data file.
    public int length() {
        return row.getInt(LENGTH);
    }

    /// The lengths of the data file and the TOAST file.
    public long bytes() {
        return length() + statistics.getToastLength();
    }

    public boolean isSmall() {
        return !statistics.getFull() && rows() < SMALL_FILE_ROWS && bytes() < SMALL_FILE_BYTES;
    }

    public FileStatistics statistics() {
        return statistics;
    }

    public @Nullable String visimapName() {
        return row.isNull(VISIMAP_NAME) ? null : row.getBytes(VISIMAP_NAME).toString();
    }

    /// How many times rows have been deleted from the file.
    public int generation() {
        return statistics.getVisimap().getGeneration();
    }

    public boolean hasToastFile() {
        return row.getLong(HAS_TOAST_FILE) != 0;
    }

    public boolean isClustered() {
        return row.getLong(IS_CLUSTERED) != 0;
    }

    /// The transaction that wrote this version.
    public long xmin() {
        return row.xmin();
    }

    /// The names of the data file, and of its TOAST file and visimap if it has them.
    public List<String> fileNames() {
        return Stream.of(
                        Directory.dataName(number()),
                        hasToastFile() ? Directory.toastName(number()) : null,
                        visimapName())
                .filter(Objects::nonNull)
                .toList();
    }

    /// The next version, not yet stored.
    FileEntry withVisimap(String name, VisimapInformation visimap) {
        FileStatistics next = statistics.toBuilder().setVisimap(visimap).build();
        return new FileEntry(
                row.copy().set(STATISTICS, Bytes.of(next.toByteArray())).set(VISIMAP_NAME, Bytes.of(name)), next);
    }

    SideRow row() {
        return row;
    }
}
