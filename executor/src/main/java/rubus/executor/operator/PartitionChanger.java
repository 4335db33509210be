package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.executor.session.statement.Result;
import rubus.storage.vector.Batch;

/// Updates or deletes rows in the leaves of a partitioned table. A row that no longer belongs in its leaf is deleted
/// there and inserted through the table, and fires the row triggers of those two writes.
final class PartitionChanger implements Changer {
    private record Leaf(Site site, RowChanger changer) {}

    private final TableDescriptor table;
    private final StatementState state;
    private final boolean returnsRows;
    private final Sites<Leaf> leaves;
    private final Sites<RowChanger> removers;
    private @Nullable PartitionLoader mover;
    private long address;
    private @Nullable Batch stored;

    PartitionChanger(
            Operation.Modify modify,
            BitSet named,
            Layout layout,
            boolean seesRowsOnce,
            boolean returnsRows,
            StatementState state) {
        this.table = modify.target().table();
        this.state = state;
        this.returnsRows = returnsRows;
        this.leaves = new Sites<>(table, state.context(), site -> {
            IntUnaryOperator places = PartitionTree.places(table, site.table());
            BitSet namedHere = new BitSet();
            SortedMap<Integer, Variable> values = new TreeMap<>();
            named.stream().map(places).forEach(namedHere::set);
            modify.values().forEach((column, value) -> {
                if (named.get(column) || site.table().storage().updateNeedsWholeRow()) {
                    values.put(places.applyAsInt(column), value);
                }
            });
            Operation.Modify here = new Operation.Modify(modify.verb(), TableReference.of(site.table()), values);
            return new Leaf(site, new RowChanger(site, here, namedHere, layout, seesRowsOnce, returnsRows, state));
        });
        this.removers = new Sites<>(table, state.context(), site -> {
            Operation.Modify delete =
                    new Operation.Modify(Operation.Verb.DELETE, TableReference.of(site.table()), new TreeMap<>());
            return new RowChanger(site.forMove(), delete, new BitSet(), layout, seesRowsOnce, false, state);
        });
    }

    @Override
    public Result change(Batch input, int row, long at) {
        Leaf leaf = leaves.at(at);
        Result result = leaf.changer.change(input, row, leaves.local(at));
        Batch written = leaf.changer.stored();
        address = leaf.site.address(leaf.changer.address());
        stored = written == null || !(returnsRows || result == Result.MISPLACED) ? null : leaf.site.outward(written);
        if (result != Result.MISPLACED) {
            return result;
        }
        Result removal = removers.at(at).change(input, row, leaves.local(at));
        return removal == Result.CHANGED ? insert(requireNonNull(stored), leaf) : removal;
    }

    @Override
    public boolean lockNewest(long at) {
        Leaf leaf = leaves.at(at);
        boolean isThere = leaf.changer.lockNewest(leaves.local(at));
        address = leaf.site.address(leaf.changer.address());
        return isThere;
    }

    @Override
    public long address() {
        return address;
    }

    @Override
    public @Nullable Batch stored() {
        return stored;
    }

    private Result insert(Batch moved, Leaf source) {
        if (mover == null) {
            mover = new PartitionLoader(table, Site::forMove, state.afterRows(), state.context());
        }
        int count = mover.load(moved, (_, inserted, _, at) -> {
            stored = inserted;
            address = at;
            source.changer.moved(source.site.inward(inserted));
        });
        return count == 0 ? Result.SKIPPED : Result.CHANGED;
    }
}
