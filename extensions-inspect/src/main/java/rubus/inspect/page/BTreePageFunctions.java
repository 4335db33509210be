package rubus.inspect.page;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.SuperuserOnly;
import rubus.catalog.function.TableFunction;
import rubus.inspect.relation.InspectedRelation;
import rubus.storage.btree.BTree;
import rubus.storage.btree.BTreePages;
import rubus.storage.error.SqlException;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.vector.Bytes;

/// Decodes the pages of a B-tree. The columns are PostgreSQL's, but the bytes are those of Rubus's own tree: `data` is
/// a key as it is compared, in which NULLs and lengths need no flags, so `nulls` and `vars` are NULL.
@SuperuserOnly
public final class BTreePageFunctions {
    private static final String ITEM_COLUMNS = """
            itemoffset int2, ctid tid, itemlen int2, nulls bool, vars bool, data text, dead bool, htid tid, \
            tids tid[]""";

    private static final HexFormat HEX = HexFormat.ofDelimiter(" ");

    record Meta(
            int magic,
            int version,
            long root,
            long level,
            long fastRoot,
            long fastLevel,
            long freePages,
            double rowsAtLastCleanup,
            boolean equalImage) {}

    record Statistics(
            long block,
            char type,
            int liveItems,
            int deadItems,
            int averageItemSize,
            int pageSize,
            int freeSize,
            long left,
            long right,
            long level,
            int flags) {}

    record Item(
            int number,
            long ctid,
            int length,
            @Nullable Boolean nulls,
            @Nullable Boolean vars,
            String data,
            @Nullable Boolean dead,
            @Nullable Long row,
            @Nullable List<Long> rows) {}

    private BTreePageFunctions() {}

    @TableFunction(
            name = "bt_metap",
            arguments = "relname text",
            columns = {
                "magic int4",
                "version int4",
                "root int8",
                "level int8",
                "fastroot int8",
                "fastlevel int8",
                "last_cleanup_num_delpages int8",
                "last_cleanup_num_tuples float8",
                "allequalimage bool"
            })
    static Meta meta(FunctionContext context, String index) {
        BTreePages.Meta meta =
                BTreePages.meta(InspectedRelation.named(index, context).tree());
        return new Meta(
                meta.magic(),
                meta.version(),
                meta.root(),
                meta.level(),
                meta.root(),
                meta.level(),
                meta.freePages(),
                -1,
                true);
    }

    @TableFunction(
            name = "bt_page_stats",
            arguments = {"relname text", "blkno int8"},
            columns = {
                "blkno int8",
                "type char",
                "live_items int4",
                "dead_items int4",
                "avg_item_size int4",
                "page_size int4",
                "free_size int4",
                "btpo_prev int8",
                "btpo_next int8",
                "btpo_level int8",
                "btpo_flags int4"
            })
    static Statistics statistics(FunctionContext context, String index, long block) {
        Page page = read(context, index, block);
        if (page.isNew()) {
            return new Statistics(block, 'd', 0, 0, 0, Page.SIZE, 0, 0, 0, 0, 0);
        }
        BTreePages.Links links = BTreePages.links(page);
        List<BTreePages.Item> items = BTreePages.items(page);
        int dead = (int) items.stream().filter(BTreePages.Item::killed).count();
        int averageSize =
                (int) items.stream().mapToInt(BTreePages.Item::length).average().orElse(0);
        int free = Math.max(0, page.freeBytes() - LinePointer.BYTES);
        return new Statistics(
                block,
                links.type(),
                items.size() - dead,
                dead,
                averageSize,
                Page.SIZE,
                free,
                links.left(),
                links.right(),
                links.level(),
                links.flags());
    }

    @TableFunction(
            name = "bt_page_items",
            arguments = {"relname text", "blkno int8"},
            columns = ITEM_COLUMNS)
    static Stream<Item> items(FunctionContext context, String index, long block) {
        return items(read(context, index, block));
    }

    @TableFunction(name = "bt_page_items", arguments = "page bytea", columns = ITEM_COLUMNS)
    static Stream<Item> items(Bytes raw) {
        return items(RawPageFunctions.toPage(raw));
    }

    private static Stream<Item> items(Page page) {
        if (page.isNew()) {
            return Stream.empty();
        }
        if (!BTreePages.isWellFormed(page)) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "input page is not a valid btree page");
        }
        if (BTreePages.isMetapage(page)) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "block is a meta page");
        }
        return BTreePages.items(page).stream().map(BTreePageFunctions::toRow);
    }

    private static Item toRow(BTreePages.Item item) {
        String data = HEX.formatHex(item.key().toArray());
        Boolean dead = item.isEntry() ? item.killed() : null;
        Long row = item.isEntry() ? item.tid() : null;
        return new Item(item.number(), item.tid(), item.length(), null, null, data, dead, row, null);
    }

    private static Page read(FunctionContext context, String index, long block) {
        BTree tree = InspectedRelation.named(index, context).tree();
        InspectedRelation.checkBlockNumber(block);
        if (block == 0) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "block 0 is a meta page");
        }
        if (block >= tree.file().blockCount()) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "block number " + block + " is out of range");
        }
        return BTreePages.copy(tree, (int) block);
    }
}
