package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.executor.expression.Scope;
import rubus.executor.expression.Slot;
import rubus.executor.hash.KeyTable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.plan.PlanNode;
import rubus.storage.sort.BatchStore;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Selection;

/// The rows of a recursive query, round by round and only as far as they are asked for.
///
/// Under UNION without ALL, the keys of all rows so far stay in memory, since each new row is looked up at once.
final class RecursionSource implements Source {
    private final Layout layout;
    private final boolean all;
    private final Slot round;
    private final StatementState state;
    private final Pipeline seed;
    private final Pipeline step;
    private final KeyTable.Probe probe;
    private final MemoryShare memory;
    private final RowPicker picker;
    private final Selection rows = new Selection();

    /// Null once a round has given nothing.
    private @Nullable Pipeline running;

    private @Nullable BatchStore lastRound;
    private @Nullable BatchStore thisRound;
    private @Nullable KeyTable seen;
    private boolean gaveRows;

    RecursionSource(PlanNode node, LogicalPlan.Recursion union, PipelineBuilder builder) {
        Scope inner = builder.scope().with(List.of(union.round()));
        layout = new Layout(union.outputs());
        all = union.all();
        round = inner.slot(union.round());
        state = builder.state();
        probe = new KeyTable.Probe(Layout.typesOf(union.outputs()));
        memory = new MemoryShare(state);
        picker = new RowPicker(layout, layout);
        state.share(union.working(), () -> new WorkingRows());
        seed = builder.pipeline(node.input(), union.seed().columns());
        step = builder.within(inner)
                .pipeline(node.inputs().getLast(), union.step().columns());
    }

    @Override
    public void open() {
        lastRound = new BatchStore(layout.representations(), state.workspace());
        thisRound = new BatchStore(layout.representations(), state.workspace());
        seen = all ? null : KeyTable.of(Layout.typesOf(layout.variables()));
        run(seed);
    }

    @Override
    public @Nullable Batch next() {
        while (running != null) {
            Batch batch = running.next();
            if (batch == null) {
                endRound(running);
                continue;
            }
            Batch fresh = seen == null ? batch : unseen(batch, seen);
            if (fresh.size() > 0) {
                requireNonNull(thisRound).append(fresh);
                gaveRows = true;
                return fresh;
            }
        }
        return null;
    }

    @Override
    public void close() {
        seed.close();
        step.close();
        if (lastRound != null && thisRound != null) {
            lastRound.close();
            thisRound.close();
        }
        running = null;
        seen = null;
        memory.release();
    }

    private void run(Pipeline pipeline) {
        gaveRows = false;
        running = pipeline;
        pipeline.open();
    }

    private void endRound(Pipeline ended) {
        ended.close();
        running = null;
        if (gaveRows) {
            BatchStore spent = requireNonNull(lastRound);
            spent.close();
            lastRound = thisRound;
            thisRound = spent;
            // Nothing reads the value. Binding it is what makes all that was computed from the last round stale.
            round.bind(Expression.Constant.TRUE.value(), 0);
            run(step);
        }
    }

    private Batch unseen(Batch batch, KeyTable keys) {
        int known = keys.size();
        rows.selectFirst(batch.size());
        int[] numbers = keys.add(probe, batch, rows);
        memory.growTo(keys.retainedBytes());
        rows.clear(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            if (numbers[row] == known + rows.size()) {
                rows.add(row);
            }
        }
        return picker.pick(batch, rows);
    }

    private final class WorkingRows implements Source {
        private @Nullable BatchSource reader;

        @Override
        public void open() {}

        @Override
        public @Nullable Batch next() {
            if (reader == null) {
                reader = requireNonNull(lastRound).read();
            }
            return reader.next();
        }

        @Override
        public void close() {
            if (reader != null) {
                reader.close();
                reader = null;
            }
        }
    }
}
