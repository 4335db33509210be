package rubus.inspect.toolkit;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.List;
import java.util.stream.IntStream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.SuperuserOnly;
import rubus.catalog.function.TableFunction;
import rubus.inspect.toolkit.Shares.Share;
import rubus.storage.appendoptimized.RowAddress;
import rubus.storage.appendoptimized.Visimap;
import rubus.storage.appendoptimized.block.Block;
import rubus.storage.error.SqlException;

/// The files of an append-optimized table as they lie on disk, and the varblocks in them.
@SuperuserOnly
public final class BlockFunctions {
    record File(
            int segment,
            int number,
            int column,
            int physicalNumber,
            long end,
            long size,
            long rows,
            long hidden,
            int state) {}

    record Varblock(int segment, long offset, long length, long firstRow, int rows, int hidden) {}

    private BlockFunctions() {}

    @TableFunction(
            name = "gp_toolkit.__gp_aofiles",
            arguments = "regclass",
            columns = {
                "segment_id int4",
                "segno int4",
                "column_num int2",
                "physical_segno int4",
                "eof int8",
                "file_size int8",
                "tupcount int8",
                "hidden_tupcount int8",
                "state int2"
            })
    static List<File> files(FunctionContext context, int oid) {
        return Shares.gathered(oid, context)
                .rows(share -> share.view().files().stream().flatMap(file -> {
                    long hidden = share.view().hiddenRows(file);
                    return IntStream.range(0, file.extents().size())
                            .mapToObj(group -> new File(
                                    share.segment(),
                                    file.number(),
                                    group,
                                    file.physicalNumber(group),
                                    file.extent(group).end(),
                                    share.table().physicalSize(file, group),
                                    file.rows(),
                                    hidden,
                                    file.state().code()));
                }));
    }

    @TableFunction(
            name = "gp_toolkit.__gp_aoblocks",
            arguments = {
                "regclass",
                "segno int4",
                "column_num int4 = 0",
                "skip_blocks int8 = 0",
                "max_blocks int8 = 9223372036854775807"
            },
            columns = {
                "segment_id int4",
                "file_offset int8",
                "length int8",
                "first_row_num int8",
                "tupcount int4",
                "hidden_tupcount int4"
            })
    static List<Varblock> blocks(FunctionContext context, int oid, int number, int column, long skipped, long limit) {
        if (column < 0 || skipped < 0 || limit < 0) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "a column or a number of blocks cannot be negative");
        }
        return Shares.gathered(oid, context)
                .rows(share -> share.view().files().stream()
                        .filter(file ->
                                file.number() == number && file.extent(column).end() > 0)
                        .flatMap(file -> share.table()
                                .headers(file, column)
                                .peek(_ -> context.cancellation().check())
                                .skip(skipped)
                                .limit(limit))
                        .map(block -> new Varblock(
                                share.segment(),
                                block.offset(),
                                block.end() - block.offset(),
                                block.firstRow(),
                                block.rowCount(),
                                hiddenRows(share, number, block))));
    }

    private static int hiddenRows(Share share, int file, Block block) {
        int hidden = 0;
        for (long row = block.firstRow(); row < block.endRow(); ) {
            Visimap.Range range = share.view().range(file, row);
            long end = Math.min(block.endRow(), range.firstRow() + RowAddress.RANGE_ROWS);
            hidden += range.hidden()
                    .get((int) (row - range.firstRow()), (int) (end - range.firstRow()))
                    .cardinality();
            row = end;
        }
        return hidden;
    }
}
