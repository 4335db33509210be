package rubus.inspect.page;

import static rubus.catalog.function.Volatility.VOLATILE;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.UNDEFINED_FILE;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.SuperuserOnly;
import rubus.catalog.function.TableFunction;
import rubus.inspect.relation.InspectedRelation;
import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PagedFile;
import rubus.storage.error.SqlException;
import rubus.storage.file.Fork;
import rubus.storage.heap.FreeSpacePage;
import rubus.storage.page.Page;
import rubus.storage.page.PageChecksum;
import rubus.storage.vector.Bytes;

/// Fetches a page, and decodes what pages of every kind have in common.
@SuperuserOnly
public final class RawPageFunctions {
    private static final int VERSION_MASK = 0x00FF;

    record Header(
            long lsn,
            short checksum,
            short flags,
            int lower,
            int upper,
            int special,
            int size,
            int version,
            int pruneXid) {}

    private RawPageFunctions() {}

    @ScalarFunction(
            name = "get_raw_page",
            arguments = {"text", "int8"},
            returns = "bytea",
            volatility = VOLATILE)
    static Bytes rawPage(FunctionContext context, String relation, long block) {
        return rawPage(context, relation, Fork.MAIN.label(), block);
    }

    @ScalarFunction(
            name = "get_raw_page",
            arguments = {"text", "text", "int8"},
            returns = "bytea",
            volatility = VOLATILE)
    static Bytes rawPage(FunctionContext context, String name, String forkName, long block) {
        Fork fork = Fork.named(forkName);
        InspectedRelation.checkBlockNumber(block);
        InspectedRelation relation = InspectedRelation.named(name, context);
        if (!relation.hasStorage()) {
            throw relation.wrongKind("cannot get raw page from relation " + relation.quotedName());
        }
        PagedFile file = fork == null ? null : relation.fork(fork);
        if (file == null || (fork != Fork.MAIN && file.blockCount() == 0)) {
            String path = relation.fork(Fork.MAIN).relation().pathInSegment(Fork.MAIN) + "_" + forkName;
            throw new SqlException(UNDEFINED_FILE, "could not open file \"" + path + "\": No such file or directory");
        }
        if (block >= file.blockCount()) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE,
                    "block number " + block + " is out of range for relation " + relation.quotedName());
        }
        byte[] copy = new byte[Page.SIZE];
        try (Buffer buffer = file.pin((int) block)) {
            buffer.lockShared();
            buffer.page().getBytes(0, copy, 0, copy.length);
            buffer.unlockShared();
        }
        return Bytes.of(copy);
    }

    @TableFunction(
            name = "page_header",
            arguments = "page bytea",
            columns = {
                "lsn pg_lsn",
                "checksum int2",
                "flags int2",
                "lower int4",
                "upper int4",
                "special int4",
                "pagesize int4",
                "version int2",
                "prune_xid xid"
            })
    static Header header(Bytes raw) {
        Page page = toPage(raw);
        int sizeAndVersion = page.getUnsignedShort(Page.SIZE_AND_VERSION);
        return new Header(
                page.lsn(),
                (short) page.getUnsignedShort(Page.CHECKSUM),
                (short) page.flags(),
                page.lower(),
                page.upper(),
                page.special(),
                sizeAndVersion & ~VERSION_MASK,
                sizeAndVersion & VERSION_MASK,
                page.pruneXid());
    }

    @ScalarFunction(
            name = "page_checksum",
            arguments = {"page bytea", "blkno int8"},
            returns = "int2")
    static @Nullable Short checksum(Bytes raw, long block) {
        InspectedRelation.checkBlockNumber(block);
        Page page = toPage(raw);
        return page.isNew() ? null : (short) PageChecksum.of(page, (int) block);
    }

    @ScalarFunction(name = "fsm_page_contents", arguments = "page bytea", returns = "text")
    static @Nullable String freeSpaceContents(Bytes raw) {
        FreeSpacePage tree = new FreeSpacePage(toPage(raw));
        if (tree.page().isNew()) {
            return null;
        }
        StringBuilder text = new StringBuilder();
        for (int node = 0; node < FreeSpacePage.NODES; node++) {
            if (tree.node(node) != 0) {
                text.append(node).append(": ").append(tree.node(node)).append('\n');
            }
        }
        return text.append("fp_next_slot: ")
                .append(tree.nextSlot())
                .append('\n')
                .toString();
    }

    static Page toPage(Bytes raw) {
        if (raw.length() != Page.SIZE) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "invalid page size")
                    .detail("Expected " + Page.SIZE + " bytes, got " + raw.length() + ".");
        }
        Page page = Page.allocate();
        page.putBytes(0, raw.array(), raw.offset(), Page.SIZE);
        return page;
    }
}
