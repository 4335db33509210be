package rubus.inspect.toolkit;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;
import rubus.catalog.appendoptimized.AppendOptimizedPlugin;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.SuperuserOnly;
import rubus.catalog.function.TableFunction;
import rubus.inspect.toolkit.Shares.Share;
import rubus.storage.appendoptimized.RowAddress;
import rubus.storage.appendoptimized.Visimap;
import rubus.storage.error.Notice;

/// What the visimap says about a table's deleted rows.
@SuperuserOnly
public final class VisimapFunctions {
    private static final int PERCENT = 100;

    record HiddenRow(long tid, int file, long row) {}

    record Entry(int file, long firstRow, int hidden, String bitmap) {}

    record HiddenCount(int file, long hidden, long total) {}

    record Prospect(int segment, int file, boolean isWorthwhile, long hidden, long total, BigDecimal percent) {}

    private VisimapFunctions() {}

    @TableFunction(
            name = "gp_toolkit.__gp_aovisimap",
            arguments = "regclass",
            columns = {"tid tid", "segno int4", "row_num int8"})
    static Stream<HiddenRow> hiddenRows(FunctionContext context, int oid) {
        return ranges(context, oid)
                .flatMap(range -> range.hidden().stream()
                        .mapToLong(place -> range.firstRow() + place)
                        .mapToObj(row ->
                                new HiddenRow(RowAddress.of(range.segmentFile(), row), range.segmentFile(), row)));
    }

    @TableFunction(
            name = "gp_toolkit.__gp_aovisimap_entry",
            arguments = "regclass",
            columns = {"segno int4", "first_row_num int8", "hidden_tupcount int4", "bitmap text"})
    static Stream<Entry> entries(FunctionContext context, int oid) {
        return ranges(context, oid).map(range -> {
            StringBuilder bitmap = new StringBuilder().repeat('0', RowAddress.RANGE_ROWS);
            range.hidden().stream().forEach(place -> bitmap.setCharAt(place, '1'));
            return new Entry(
                    range.segmentFile(), range.firstRow(), range.hidden().cardinality(), bitmap.toString());
        });
    }

    @TableFunction(
            name = "gp_toolkit.__gp_aovisimap_hidden_info",
            arguments = "regclass",
            columns = {"segno int4", "hidden_tupcount int8", "total_tupcount int8"})
    static List<HiddenCount> hiddenCounts(FunctionContext context, int oid) {
        return Shares.gathered(oid, context).rows(VisimapFunctions::hiddenCounts);
    }

    @TableFunction(
            name = "gp_toolkit.__gp_aovisimap_compaction_info",
            arguments = "oid",
            columns = {
                "content int4",
                "datafile int4",
                "compaction_possible bool",
                "hidden_tupcount int8",
                "total_tupcount int8",
                "percent_hidden numeric"
            })
    static List<Prospect> prospects(FunctionContext context, int oid) {
        Shares shares = Shares.gathered(oid, context);
        int threshold = context.settings().get(AppendOptimizedPlugin.COMPACTION_THRESHOLD);
        context.notice(Notice.notice(AppendOptimizedPlugin.COMPACTION_THRESHOLD.name() + " = " + threshold));
        return shares.rows(share -> hiddenCounts(share).map(count -> {
            BigDecimal percent = BigDecimal.valueOf(PERCENT * count.hidden)
                    .divide(BigDecimal.valueOf(Math.max(count.total, 1)), 2, RoundingMode.HALF_UP);
            boolean isWorthwhile = PERCENT * count.hidden > threshold * count.total;
            return new Prospect(share.segment(), count.file, isWorthwhile, count.hidden, count.total, percent);
        }));
    }

    private static Stream<HiddenCount> hiddenCounts(Share share) {
        return share.view().files().stream()
                .map(file -> new HiddenCount(file.number(), share.view().hiddenRows(file), file.rows()));
    }

    private static Stream<Visimap.Range> ranges(FunctionContext context, int oid) {
        return Shares.local(oid, context)
                .rows(share -> share.view().files().stream().flatMap(file -> share.view().ranges(file).stream()))
                .stream();
    }
}
