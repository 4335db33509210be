package rubus.inspect.visibility;

import java.util.stream.LongStream;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.SuperuserOnly;
import rubus.catalog.function.TableFunction;
import rubus.inspect.relation.InspectedRelation;
import rubus.storage.buffer.Buffer;
import rubus.storage.heap.HeapPages;
import rubus.storage.heap.HeapTable;
import rubus.storage.heap.VisibilityAudit;
import rubus.storage.heap.VisibilityMap;

/// The functions of `pg_visibility`. A block past the end of the table has no bits set.
@SuperuserOnly
public final class VisibilityFunctions {
    record MapBits(boolean allVisible, boolean allFrozen) {}

    record MapRow(long block, boolean allVisible, boolean allFrozen) {}

    record PageBits(boolean allVisible, boolean allFrozen, boolean pageFlag) {}

    record PageRow(long block, boolean allVisible, boolean allFrozen, boolean pageFlag) {}

    record Summary(long allVisible, long allFrozen) {}

    private VisibilityFunctions() {}

    @TableFunction(
            name = "pg_visibility_map",
            arguments = {"regclass", "blkno int8"},
            columns = {"all_visible bool", "all_frozen bool"})
    static MapBits mapBits(FunctionContext context, int table, long block) {
        HeapTable heap = heap(table, context);
        InspectedRelation.checkBlockNumber(block);
        return mapBits(heap, block);
    }

    @TableFunction(
            name = "pg_visibility_map",
            arguments = "regclass",
            columns = {"blkno int8", "all_visible bool", "all_frozen bool"})
    static Stream<MapRow> mapRows(FunctionContext context, int table) {
        HeapTable heap = heap(table, context);
        return LongStream.range(0, heap.file().blockCount()).mapToObj(block -> {
            MapBits bits = mapBits(heap, block);
            return new MapRow(block, bits.allVisible, bits.allFrozen);
        });
    }

    @TableFunction(
            name = "pg_visibility",
            arguments = {"regclass", "blkno int8"},
            columns = {"all_visible bool", "all_frozen bool", "pd_all_visible bool"})
    static PageBits pageBits(FunctionContext context, int table, long block) {
        HeapTable heap = heap(table, context);
        InspectedRelation.checkBlockNumber(block);
        MapBits bits = mapBits(heap, block);
        return new PageBits(bits.allVisible, bits.allFrozen, hasPageFlag(heap, block));
    }

    @TableFunction(
            name = "pg_visibility",
            arguments = "regclass",
            columns = {"blkno int8", "all_visible bool", "all_frozen bool", "pd_all_visible bool"})
    static Stream<PageRow> pageRows(FunctionContext context, int table) {
        HeapTable heap = heap(table, context);
        return mapRows(context, table)
                .map(row -> new PageRow(row.block, row.allVisible, row.allFrozen, hasPageFlag(heap, row.block)));
    }

    @TableFunction(
            name = "pg_visibility_map_summary",
            arguments = "regclass",
            columns = {"all_visible int8", "all_frozen int8"})
    static Summary summary(FunctionContext context, int table) {
        HeapTable heap = heap(table, context);
        int blocks = heap.file().blockCount();
        return new Summary(
                heap.visibility().count(blocks, VisibilityMap.ALL_VISIBLE),
                heap.visibility().count(blocks, VisibilityMap.ALL_FROZEN));
    }

    @TableFunction(name = "pg_check_visible", arguments = "regclass", columns = "t_ctid tid")
    static Stream<Long> checkVisible(FunctionContext context, int table) {
        return VisibilityAudit.findOffenders(heap(table, context), VisibilityMap.ALL_VISIBLE, context.cancellation())
                .boxed();
    }

    @TableFunction(name = "pg_check_frozen", arguments = "regclass", columns = "t_ctid tid")
    static Stream<Long> checkFrozen(FunctionContext context, int table) {
        return VisibilityAudit.findOffenders(heap(table, context), VisibilityMap.ALL_FROZEN, context.cancellation())
                .boxed();
    }

    private static HeapTable heap(int table, FunctionContext context) {
        return InspectedRelation.of(table, context).heap();
    }

    private static MapBits mapBits(HeapTable heap, long block) {
        int bits = heap.visibility().bits(block);
        return new MapBits((bits & VisibilityMap.ALL_VISIBLE) != 0, (bits & VisibilityMap.ALL_FROZEN) != 0);
    }

    private static boolean hasPageFlag(HeapTable heap, long block) {
        if (block >= heap.file().blockCount()) {
            return false;
        }
        try (Buffer buffer = heap.file().pin((int) block)) {
            buffer.lockShared();
            boolean allVisible = HeapPages.isAllVisible(buffer.page());
            buffer.unlockShared();
            return allVisible;
        }
    }
}
