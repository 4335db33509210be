package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.executor.plan.Operation.JoinKey;
import rubus.storage.sort.BatchStore;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// Builds a table of the inner rows and streams the outer rows past it.
///
/// If the inner rows outgrow memory, both sides are split into partitions by key, and each pair of partitions is then
/// joined in the same way.
final class HashJoinOperator implements Operator {
    private record Pending(BatchStore outer, BatchStore inner, int depth) {
        void close() {
            outer.close();
            inner.close();
        }
    }

    private record Split(Partitions outer, Partitions inner) {}

    private final Operation.JoinType type;
    private final JoinSide outer;
    private final JoinSide inner;
    private final Pipeline innerRows;
    private final double expectedInnerRows;
    private final JoinProbe probe;
    private final List<JoinFilter> filters;
    private final StatementState state;
    private final MemoryShare memory;
    private final ArrayDeque<Pending> pending = new ArrayDeque<>();

    /// The inner rows are in the table, or else in the split; neither is set before they are read.
    private @Nullable JoinTable table;

    private @Nullable JoinTable sharedTable;
    private @Nullable Split split;
    private @Nullable Pending partition;
    private @Nullable BatchSource partitionRows;
    private int depth;
    private boolean finished;

    HashJoinOperator(
            Operation.HashJoin join,
            Layout outerLayout,
            Assembly innerRows,
            double expectedInnerRows,
            List<JoinFilter> filters,
            Set<Variable> needed,
            Scope scope,
            StatementState state) {
        this.type = join.type();
        this.filters = filters;
        this.expectedInnerRows = expectedInnerRows;
        this.outer = JoinSide.of(outerLayout, join.keys(), JoinKey::outer, scope);
        this.inner = JoinSide.of(innerRows.layout(), join.keys(), JoinKey::inner, scope);
        this.innerRows = innerRows.toPipeline();
        this.probe = new JoinProbe(join, outer.layout(), inner.layout(), needed, scope);
        this.state = state;
        this.memory = new MemoryShare(state);
    }

    Layout layout() {
        return probe.layout();
    }

    List<JoinFilter> filters() {
        return filters;
    }

    Layout innerLayout() {
        return inner.layout();
    }

    /// Reads the inner rows now, and tells whether they are all in the [#sharedTable].
    boolean buildInMemory() {
        buildOnce();
        sharedTable = table;
        return table != null;
    }

    /// The table for other threads to probe. It lasts until [#close], since they may finish after this one.
    JoinTable sharedTable() {
        return requireNonNull(sharedTable);
    }

    @Override
    public void open() {
        finished = false;
        depth = 0;
    }

    @Override
    public void prepare() {
        if (!filters.isEmpty()) {
            buildOnce();
        }
    }

    @Override
    public void push(Batch input) {
        buildOnce();
        if (table != null) {
            probe.start(input, table, outer.probe(), outer.keys().apply(input));
        } else {
            outer.split(input, requireNonNull(split).outer);
        }
    }

    @Override
    public void finish() {
        if (type.keepsUnmatchedInner()) {
            buildOnce();
        }
        finished = true;
    }

    @Override
    public @Nullable Batch poll() {
        while (true) {
            Batch joined =
                    table == null ? null : probe.next(table, state.context().cancellation());
            if (joined != null || !finished) {
                return joined;
            }
            Batch more = partitionRows == null ? null : partitionRows.next();
            if (more != null) {
                push(more);
                continue;
            }
            Batch unmatched = table == null ? null : probe.nextInnerRows(table);
            if (unmatched != null || !startNextPartition()) {
                return unmatched;
            }
        }
    }

    @Override
    public boolean isSatisfied() {
        return !finished && table != null && table.rows().size() == 0 && !type.keepsUnmatchedOuter();
    }

    @Override
    public void close() {
        sharedTable = null;
        filters.forEach(JoinFilter::forget);
        outer.probe().forget();
        inner.probe().forget();
        endRound();
        while (!pending.isEmpty()) {
            pending.pop().close();
        }
    }

    private void buildOnce() {
        if (table == null && split == null) {
            table = new JoinTable(inner.layout(), inner.keyTypes(), expectedInnerRows);
            innerRows.drainInto(this::addInner);
            for (int i = 0; table != null && i < filters.size(); i++) {
                filters.get(i).learnFrom(table);
            }
        }
    }

    private void addInner(Batch rows) {
        if (table == null) {
            inner.split(rows, requireNonNull(split).inner);
            return;
        }
        table.add(rows, inner.probe(), inner.keys().apply(rows));
        if (!memory.growTo(table.retainedBytes()) && table.hasSeveralKeys()) {
            split = new Split(
                    new Partitions(outer.layout(), depth, state.workspace()),
                    new Partitions(inner.layout(), depth, state.workspace()));
            inner.split(table.rows(), split.inner);
            table = null;
            memory.release();
        }
    }

    private boolean startNextPartition() {
        endRound();
        partition = pending.poll();
        if (partition == null) {
            return false;
        }
        depth = partition.depth;
        table = new JoinTable(inner.layout(), inner.keyTypes(), 0);
        try (BatchSource rows = partition.inner.read()) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                state.context().cancellation().check();
                addInner(batch);
            }
        }
        partitionRows = partition.outer.read();
        return true;
    }

    /// Lets go of the table or partition in hand, and queues the parts of a split.
    private void endRound() {
        for (int i = 0; split != null && i < Partitions.COUNT; i++) {
            pending.push(
                    new Pending(split.outer.parts().get(i), split.inner.parts().get(i), depth + 1));
        }
        if (partitionRows != null) {
            partitionRows.close();
        }
        if (partition != null) {
            partition.close();
        }
        split = null;
        partition = null;
        partitionRows = null;
        table = null;
        probe.reset();
        memory.release();
    }
}
