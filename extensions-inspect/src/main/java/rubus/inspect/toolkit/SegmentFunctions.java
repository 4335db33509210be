package rubus.inspect.toolkit;

import static rubus.catalog.function.Volatility.VOLATILE;
import static rubus.storage.appendoptimized.SegmentFile.FORMAT_VERSION;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.SuperuserOnly;
import rubus.catalog.function.TableFunction;
import rubus.inspect.toolkit.Shares.Share;
import rubus.storage.appendoptimized.Orientation;
import rubus.storage.appendoptimized.SegmentFile;
import rubus.storage.heap.HeapPages;
import rubus.storage.heap.HeapTable;
import rubus.storage.table.RowReader;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.SideRow;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;

/// What the segment tables, `pg_aoseg_N` and `pg_aocsseg_N`, say about a table's files.
@SuperuserOnly
public final class SegmentFunctions {
    private static final String COLUMN_FILE = """
            segment_id int4, segno int4, column_num int2, physical_segno int4, tupcount int8, eof int8, \
            eof_uncompressed int8, modcount int8, formatversion int2, state int2""";

    /// The compression ratio of a table that has no bytes.
    static final double UNKNOWN_RATIO = -1;

    record RowFile(
            int segment,
            int number,
            long end,
            long rows,
            long blocks,
            long uncompressed,
            long modifications,
            int version,
            int state) {}

    record PastRowFile(
            int segment,
            int number,
            long rows,
            long end,
            long uncompressed,
            long modifications,
            int version,
            int state) {}

    record ColumnFile(
            int segment,
            int number,
            int column,
            int physicalNumber,
            long rows,
            long end,
            long uncompressed,
            long modifications,
            int version,
            int state) {}

    record SegmentRows(int segment, long rows) {}

    private SegmentFunctions() {}

    @TableFunction(
            name = "gp_toolkit.__gp_aoseg",
            arguments = "regclass",
            columns = {
                "segment_id int4",
                "segno int4",
                "eof int8",
                "tupcount int8",
                "varblockcount int8",
                "eof_uncompressed int8",
                "modcount int8",
                "formatversion int2",
                "state int2"
            })
    static List<RowFile> rowFiles(FunctionContext context, int oid) {
        return Shares.gathered(oid, context)
                .requiring(Orientation.ROW)
                .rows(share -> share.view().files().stream().map(file -> rowFile(share, file)));
    }

    @TableFunction(
            name = "gp_toolkit.__gp_aoseg_history",
            arguments = "regclass",
            columns = {
                "segment_id int4",
                "segno int4",
                "tupcount int8",
                "eof int8",
                "eof_uncompressed int8",
                "modcount int8",
                "formatversion int2",
                "state int2"
            })
    static List<PastRowFile> pastRowFiles(FunctionContext context, int oid) {
        return Shares.gathered(oid, context)
                .requiring(Orientation.ROW)
                .rows(share -> versions(share).map(file -> pastRowFile(share, file)));
    }

    @TableFunction(name = "gp_toolkit.__gp_aocsseg", arguments = "regclass", columns = COLUMN_FILE)
    static List<ColumnFile> columnFiles(FunctionContext context, int oid) {
        return Shares.gathered(oid, context)
                .requiring(Orientation.COLUMN)
                .rows(share -> share.view().files().stream().flatMap(file -> columnFiles(share, file)));
    }

    @TableFunction(name = "gp_toolkit.__gp_aocsseg_history", arguments = "regclass", columns = COLUMN_FILE)
    static List<ColumnFile> pastColumnFiles(FunctionContext context, int oid) {
        return Shares.gathered(oid, context)
                .requiring(Orientation.COLUMN)
                .rows(share -> versions(share).flatMap(file -> columnFiles(share, file)));
    }

    /// Deleted rows count until they are compacted away. A segment that has never had a row is left out.
    @TableFunction(
            name = "get_ao_distribution",
            arguments = "regclass",
            columns = {"segmentid int4", "tupcount int8"})
    static List<SegmentRows> distribution(FunctionContext context, int oid) {
        return Shares.gathered(oid, context).rows(share -> {
            long rows = share.view().filesInUse().stream()
                    .mapToLong(SegmentFile::rows)
                    .sum();
            return share.view().files().isEmpty() ? Stream.empty() : Stream.of(new SegmentRows(share.segment(), rows));
        });
    }

    @ScalarFunction(
            name = "get_ao_compression_ratio",
            arguments = "regclass",
            returns = "float8",
            volatility = VOLATILE)
    static double compressionRatio(FunctionContext context, int oid) {
        List<SegmentFile.Extent> extents = Shares.gathered(oid, context)
                .rows(share -> share.view().files().stream().flatMap(file -> file.extents().stream()));
        long stored = extents.stream().mapToLong(SegmentFile.Extent::end).sum();
        long uncompressed =
                extents.stream().mapToLong(SegmentFile.Extent::uncompressed).sum();
        return stored == 0
                ? UNKNOWN_RATIO
                : BigDecimal.valueOf(uncompressed)
                        .divide(BigDecimal.valueOf(stored), 2, RoundingMode.HALF_UP)
                        .doubleValue();
    }

    private static RowFile rowFile(Share share, SegmentFile file) {
        return new RowFile(
                share.segment(),
                file.number(),
                file.extent(0).end(),
                file.rows(),
                file.blocks(),
                file.extent(0).uncompressed(),
                file.modifications(),
                FORMAT_VERSION,
                file.state().code());
    }

    private static PastRowFile pastRowFile(Share share, SegmentFile file) {
        return new PastRowFile(
                share.segment(),
                file.number(),
                file.rows(),
                file.extent(0).end(),
                file.extent(0).uncompressed(),
                file.modifications(),
                FORMAT_VERSION,
                file.state().code());
    }

    private static Stream<ColumnFile> columnFiles(Share share, SegmentFile file) {
        return IntStream.range(0, share.table().spec().columns().size())
                .mapToObj(column -> new ColumnFile(
                        share.segment(),
                        file.number(),
                        column,
                        file.physicalNumber(column),
                        file.rows(),
                        file.extent(column).end(),
                        file.extent(column).uncompressed(),
                        file.modifications(),
                        FORMAT_VERSION,
                        file.state().code()));
    }

    /// Every version of every file's row that is still on a page, whoever may see it.
    private static Stream<SegmentFile> versions(Share share) {
        Orientation orientation = share.table().orientation();
        HeapTable segments = (HeapTable)
                share.table().spec().side(orientation.segmentTable().prefix()).table();
        List<ScanColumn> columns = IntStream.range(0, segments.spec().columns().size())
                .<ScanColumn>mapToObj(ScanColumn.Value::new)
                .toList();
        RowReader reader = segments.reader(columns);
        Batch rows = segments.newBatch(columns);
        for (int block = 0; block < segments.file().blockCount(); block++) {
            for (int item = 1; item <= HeapPages.MOST_TUPLES; item++) {
                reader.appendVersion(Tid.of(block, item), rows);
            }
        }
        return IntStream.range(0, rows.size())
                .mapToObj(row -> orientation.decode(SideRow.of(rows, row, columns.size())));
    }
}
