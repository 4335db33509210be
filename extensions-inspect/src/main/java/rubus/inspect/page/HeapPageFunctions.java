package rubus.inspect.page;

import static rubus.catalog.function.Volatility.VOLATILE;
import static rubus.storage.heap.TupleHeader.COLUMN_COUNT_MASK;
import static rubus.storage.heap.TupleHeader.HEAP_ONLY;
import static rubus.storage.heap.TupleHeader.HOT_UPDATED;
import static rubus.storage.heap.TupleHeader.KEYS_UPDATED;
import static rubus.storage.heap.TupleHeader.XMAX_SHARE_LOCK;
import static rubus.storage.heap.TupleHeader.XMIN_FROZEN;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.SuperuserOnly;
import rubus.catalog.function.TableFunction;
import rubus.inspect.relation.InspectedRelation;
import rubus.storage.vector.Bytes;

/// Decodes the line pointers and tuples of a heap page.
@SuperuserOnly
public final class HeapPageFunctions {
    private static final String HEADER_COLUMNS = """
            lp int2, lp_off int2, lp_flags int2, lp_len int2, t_xmin xid, t_xmax xid, t_field3 int4, t_ctid tid, \
            t_infomask2 int4, t_infomask int4, t_hoff int2, t_bits text, t_oid oid""";

    /// The names of the bits of `t_infomask`, from the lowest.
    private static final List<String> INFOMASK_BITS = List.of(
            "HEAP_HASNULL",
            "HEAP_HASVARWIDTH",
            "HEAP_HASEXTERNAL",
            "HEAP_HASOID_OLD",
            "HEAP_XMAX_KEYSHR_LOCK",
            "HEAP_COMBOCID",
            "HEAP_XMAX_EXCL_LOCK",
            "HEAP_XMAX_LOCK_ONLY",
            "HEAP_XMIN_COMMITTED",
            "HEAP_XMIN_INVALID",
            "HEAP_XMAX_COMMITTED",
            "HEAP_XMAX_INVALID",
            "HEAP_XMAX_IS_MULTI",
            "HEAP_UPDATED",
            "HEAP_MOVED_OFF",
            "HEAP_MOVED_IN");

    /// The two bits that PostgreSQL's VACUUM FULL once used. Rubus never sets them.
    private static final int MOVED = 0xC000;

    private record Flag(String name, int bits) {}

    private static final List<Flag> INFOMASK2_FLAGS = List.of(
            new Flag("HEAP_KEYS_UPDATED", KEYS_UPDATED),
            new Flag("HEAP_HOT_UPDATED", HOT_UPDATED),
            new Flag("HEAP_ONLY_TUPLE", HEAP_ONLY));

    private static final List<Flag> COMBINED_FLAGS = List.of(
            new Flag("HEAP_XMAX_SHR_LOCK", XMAX_SHARE_LOCK),
            new Flag("HEAP_XMIN_FROZEN", XMIN_FROZEN),
            new Flag("HEAP_MOVED", MOVED));

    record Flags(List<String> raw, List<String> combined) {}

    private HeapPageFunctions() {}

    @TableFunction(
            name = "heap_page_items",
            arguments = "page bytea",
            columns = {HEADER_COLUMNS, "t_data bytea"})
    static Stream<@Nullable Object[]> items(Bytes page) {
        return HeapItem.of(Bytes.of(page.toArray())).stream().map(item -> {
            TupleData data = item.data();
            return item.toRow(data == null ? null : data.bytes());
        });
    }

    @TableFunction(
            name = "heap_page_item_attrs",
            arguments = {"page bytea", "rel_oid regclass", "do_detoast bool = false"},
            columns = {HEADER_COLUMNS, "t_attrs bytea[]"})
    static Stream<@Nullable Object[]> itemsWithValues(
            FunctionContext context, Bytes page, int table, boolean detoasts) {
        InspectedRelation relation = InspectedRelation.of(table, context);
        return HeapItem.of(Bytes.of(page.toArray())).stream().map(item -> {
            TupleData data = item.data();
            return item.toRow(data == null ? null : data.split(relation, detoasts));
        });
    }

    @ScalarFunction(
            name = "tuple_data_split",
            arguments = {
                "rel_oid oid",
                "t_data bytea",
                "t_infomask int4",
                "t_infomask2 int4",
                "t_bits text",
                "do_detoast bool = false"
            },
            returns = "bytea[]",
            volatility = VOLATILE)
    static List<@Nullable Bytes> split(
            FunctionContext context,
            int table,
            Bytes data,
            int infomask,
            int infomask2,
            @Nullable String bits,
            boolean detoasts) {
        return new TupleData(data, infomask, infomask2 & COLUMN_COUNT_MASK, bits)
                .split(InspectedRelation.of(table, context), detoasts);
    }

    @TableFunction(
            name = "heap_tuple_infomask_flags",
            arguments = {"t_infomask int4", "t_infomask2 int4"},
            columns = {"raw_flags text[]", "combined_flags text[]"})
    static Flags flags(int infomask, int infomask2) {
        Stream<String> single = IntStream.range(0, INFOMASK_BITS.size())
                .filter(bit -> (infomask & 1 << bit) != 0)
                .mapToObj(INFOMASK_BITS::get);
        return new Flags(
                Stream.concat(single, namesIn(infomask2, INFOMASK2_FLAGS)).toList(),
                namesIn(infomask, COMBINED_FLAGS).toList());
    }

    private static Stream<String> namesIn(int mask, List<Flag> flags) {
        return flags.stream().filter(flag -> (mask & flag.bits) == flag.bits).map(Flag::name);
    }
}
