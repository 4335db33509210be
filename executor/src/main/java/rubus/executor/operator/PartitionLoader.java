package rubus.executor.operator;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.DataType;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// Sends each row to the leaf that takes it. A leaf gets all its rows of a batch at once, unless their order shows.
final class PartitionLoader implements RowLoader {
    private record Destination(Site site, TableLoader loader, Selection pending, Batch gathered) {}

    private final RowRouter router;
    private final Sites<Destination> destinations;

    /// Those that have had rows of the batch, by number, and those among them that have rows pending.
    private final Map<Integer, Destination> reached = new HashMap<>();

    private final List<Destination> waiting = new ArrayList<>();
    private int refusedRow = -1;

    PartitionLoader(TableDescriptor table, UnaryOperator<Site> purpose, AfterRows afterRows, FunctionContext context) {
        router = new RowRouter(table, context);
        destinations = new Sites<>(
                table,
                context,
                site -> new Destination(
                        site,
                        new TableLoader(purpose.apply(site), afterRows, context),
                        new Selection(),
                        Batch.of(site.table().definition().columnTypes().stream()
                                .map(DataType::representation)
                                .toList())));
    }

    @Override
    public int load(Batch rows, @Nullable Listener listener) {
        reached.clear();
        waiting.clear();
        int count = 0;
        Destination last = null;
        for (int row = 0; row < rows.size(); row++) {
            refusedRow = row;
            int leaf = router.route(rows, row);
            Destination next = last != null && last.site.number() == leaf ? last : reach(leaf);
            if (last != null
                    && last.site.number() != leaf
                    && (listener != null || last.loader.hasTriggers() || next.loader.hasTriggers())) {
                count += flush(rows, listener);
            }
            if (next.pending.isEmpty()) {
                next.pending.clear(rows.size() - row);
                waiting.add(next);
            }
            next.pending.add(row);
            last = next;
        }
        return count + flush(rows, listener);
    }

    @Override
    public int refusedRow() {
        return refusedRow;
    }

    private Destination reach(int leaf) {
        Destination destination = reached.get(leaf);
        if (destination == null) {
            destination = destinations.locking(leaf, LockMode.ROW_EXCLUSIVE);
            destination.pending.clear(0);
            reached.put(leaf, destination);
        }
        return destination;
    }

    private int flush(Batch rows, @Nullable Listener listener) {
        int count = 0;
        for (Destination destination : waiting) {
            count += store(destination, rows, listener);
            destination.pending.clear(0);
        }
        waiting.clear();
        return count;
    }

    private int store(Destination destination, Batch rows, @Nullable Listener listener) {
        Site site = destination.site;
        Selection pending = destination.pending;
        Batch share = site.inward(rows);
        if (pending.size() < rows.size()) {
            destination.gathered.gather(share, pending.rows(), pending.size());
            share = destination.gathered;
        }
        try {
            return destination.loader.load(
                    share.shallowCopy(),
                    listener == null
                            ? null
                            : (row, stored, storedRow, address) -> listener.stored(
                                    pending.row(row), site.outward(stored), storedRow, site.address(address)));
        } catch (SqlException e) {
            int row = destination.loader.refusedRow();
            refusedRow = row < 0 ? row : pending.row(row);
            throw e;
        }
    }
}
