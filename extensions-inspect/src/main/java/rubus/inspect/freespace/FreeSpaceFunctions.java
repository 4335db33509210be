package rubus.inspect.freespace;

import static rubus.catalog.function.Volatility.VOLATILE;

import java.util.stream.LongStream;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.SuperuserOnly;
import rubus.catalog.function.TableFunction;
import rubus.inspect.relation.InspectedRelation;
import rubus.storage.file.Fork;
import rubus.storage.heap.FreeSpaceMap;

/// The two forms of `pg_freespace`. An index keeps its free pages in a list of its own, so its map reads as zeros.
@SuperuserOnly
public final class FreeSpaceFunctions {
    record Room(long block, int bytes) {}

    private FreeSpaceFunctions() {}

    @ScalarFunction(
            name = "pg_freespace",
            arguments = {"regclass", "int8"},
            returns = "int2",
            volatility = VOLATILE)
    static int roomOnPage(FunctionContext context, int oid, long block) {
        InspectedRelation relation = InspectedRelation.of(oid, context);
        if (!relation.hasStorage()) {
            throw relation.wrongKind("relation " + relation.quotedName() + " does not have storage");
        }
        InspectedRelation.checkBlockNumber(block);
        return new FreeSpaceMap(relation.fork(Fork.FREE_SPACE)).recordedRoom(block);
    }

    @TableFunction(
            name = "pg_freespace",
            arguments = "rel regclass",
            columns = {"blkno int8", "avail int2"})
    static Stream<Room> roomOnEveryPage(FunctionContext context, int oid) {
        InspectedRelation relation = InspectedRelation.of(oid, context);
        if (!relation.hasStorage()) {
            return Stream.empty();
        }
        FreeSpaceMap map = new FreeSpaceMap(relation.fork(Fork.FREE_SPACE));
        return LongStream.range(0, relation.fork(Fork.MAIN).blockCount())
                .mapToObj(block -> new Room(block, map.recordedRoom(block)));
    }
}
