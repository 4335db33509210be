package rubus.executor.operator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.TableDescriptor;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;
import rubus.storage.value.Tid;

/// Something for each leaf of a table, made when it is first needed. A table without partitions is its own only leaf.
///
/// In the addresses of a partitioned table, the segments of all the leaves are numbered in one run. So one number
/// names a row wherever it is, as for any other table.
public final class Sites<T> {
    private record Made<T>(TableDescriptor table, T value) {}

    private final TableDescriptor named;
    private final @Nullable PartitionTree tree;
    private final int segments;
    private final Function<Site, T> maker;
    private final List<@Nullable Made<T>> made;

    public Sites(TableDescriptor named, FunctionContext context, Function<Site, T> maker) {
        this.named = named;
        this.tree = named.isPartitioned() ? new PartitionTree(named, context.catalog()) : null;
        this.segments = context.engine().segmentCount();
        this.maker = maker;
        int count = tree == null ? 1 : tree.leafCount();
        if (count > Tid.MAX_SEGMENTS / segments) {
            throw new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "table \"" + named.name() + "\" has more than " + Tid.MAX_SEGMENTS / segments + " partitions");
        }
        this.made = new ArrayList<>(Collections.nCopies(count, null));
    }

    /// For a leaf that the statement has locked.
    T get(int number) {
        return forTable(number, tree == null ? named : tree.leaf(number));
    }

    T locking(int number, LockMode mode) {
        return forTable(number, tree == null ? named : tree.lockLeaf(number, mode));
    }

    /// For the leaf that has the row at an address.
    public T at(long address) {
        return get(tree == null ? 0 : Tid.segment(address) / segments);
    }

    /// A row's address within its leaf.
    public long local(long address) {
        return tree == null ? address : Tid.onSegment(Tid.withoutSegment(address), Tid.segment(address) % segments);
    }

    /// A leaf that is locked late may have changed since an earlier run.
    private T forTable(int number, TableDescriptor table) {
        Made<T> known = made.get(number);
        if (known == null || !known.table.equals(table)) {
            long offset = Tid.onSegment(0, number * segments) - Tid.onSegment(0, 0);
            known = new Made<>(
                    table,
                    known != null
                                    && known.table.definition().equals(table.definition())
                                    && known.table.references().equals(table.references())
                            ? known.value
                            : maker.apply(new Site(named, table, number, offset, false)));
            made.set(number, known);
        }
        return known.value;
    }
}
