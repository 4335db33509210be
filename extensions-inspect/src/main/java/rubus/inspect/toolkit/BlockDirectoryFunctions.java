package rubus.inspect.toolkit;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.SuperuserOnly;
import rubus.catalog.function.TableFunction;
import rubus.storage.appendoptimized.BlockDirectory;

/// The entries of a table's block directory, of which it has none until it has had an index.
@SuperuserOnly
public final class BlockDirectoryFunctions {
    record Listed(long tid, int file, int group, int place, long firstRow, long offset, long rowCount) {}

    private BlockDirectoryFunctions() {}

    @TableFunction(
            name = "gp_toolkit.__gp_aoblkdir",
            arguments = "regclass",
            columns = {
                "tupleid tid",
                "segno int4",
                "columngroup_no int4",
                "entry_no int4",
                "first_row_no int8",
                "file_offset int8",
                "row_count int8"
            })
    static List<Listed> entries(FunctionContext context, int oid) {
        return Shares.local(oid, context)
                .rows(share -> Stream.ofNullable(share.table().directory())
                        .flatMap(directory -> directory.minipages(share.snapshot()).stream())
                        .flatMap(BlockDirectoryFunctions::entries));
    }

    private static Stream<Listed> entries(BlockDirectory.Minipage page) {
        return IntStream.range(0, page.entries().size()).mapToObj(place -> {
            BlockDirectory.Entry entry = page.entries().get(place);
            return new Listed(
                    page.tid(),
                    page.segmentFile(),
                    page.group(),
                    place,
                    entry.firstRow(),
                    entry.offset(),
                    entry.rowCount());
        });
    }
}
