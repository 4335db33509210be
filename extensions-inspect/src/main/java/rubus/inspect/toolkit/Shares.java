package rubus.inspect.toolkit;

import static rubus.catalog.function.FunctionContext.COORDINATOR;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.TableDescriptor;
import rubus.inspect.relation.InspectedRelation;
import rubus.storage.appendoptimized.AppendOptimizedTable;
import rubus.storage.appendoptimized.Orientation;
import rubus.storage.appendoptimized.TableView;
import rubus.storage.relation.Shard;
import rubus.storage.transaction.Snapshot;

/// The segments' shares of the append-optimized table that a function was given.
record Shares(List<Shard> shards, InspectedRelation relation) {
    /// One segment's share, as the caller's snapshot sees it.
    record Share(int segment, AppendOptimizedTable table, TableView view, Snapshot snapshot) {}

    /// Those of all segments on the coordinator, and that of its own on a utility connection.
    static Shares gathered(int oid, FunctionContext context) {
        InspectedRelation relation = InspectedRelation.of(oid, context);
        if (relation.isIndex() || !isAppendOptimized(relation.table())) {
            throw relation.wrongKind(relation.quotedName() + " is not an append-optimized table");
        }
        return new Shares(relation.table().storage().shards(context.segment()), relation);
    }

    /// Only what is stored where the session is. That is nothing on the coordinator, unless there is one segment.
    static Shares local(int oid, FunctionContext context) {
        Shares all = gathered(oid, context);
        return all.shards.size() > 1 ? new Shares(List.of(), all.relation) : all;
    }

    static boolean isAppendOptimized(TableDescriptor table) {
        return table.hasStorage()
                && table.storage().shards(COORDINATOR).getFirst().table() instanceof AppendOptimizedTable;
    }

    Shares requiring(Orientation orientation) {
        if (shards.getFirst().table() instanceof AppendOptimizedTable table && table.orientation() != orientation) {
            String kind = orientation.name().toLowerCase(Locale.ROOT);
            throw relation.wrongKind(relation.quotedName() + " is not an append-optimized " + kind + " table");
        }
        return this;
    }

    /// The rows that each share gives, in order of segment. They are all made before the snapshot is closed.
    <T> List<T> rows(Function<Share, Stream<T>> ofShare) {
        try (Snapshot snapshot = relation.context().transaction().statementSnapshot()) {
            return shards.stream()
                    .flatMap(shard -> {
                        AppendOptimizedTable table = (AppendOptimizedTable) shard.table();
                        return ofShare.apply(new Share(shard.segment(), table, table.view(snapshot), snapshot));
                    })
                    .toList();
        }
    }
}
