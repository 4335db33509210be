package rubus.executor.operator;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.storage.error.Cancellation;
import rubus.storage.vector.Batch;

/// Probes the table that another copy of the pipeline has built.
final class SharedJoinOperator implements Operator {
    private final HashJoinOperator builder;
    private final JoinSide outer;
    private final JoinProbe probe;
    private final Cancellation cancellation;
    private boolean finished;

    SharedJoinOperator(
            Operation.HashJoin join, HashJoinOperator builder, Layout outerLayout, Set<Variable> needed, Scope scope) {
        this.builder = builder;
        this.outer = JoinSide.of(outerLayout, join.keys(), Operation.JoinKey::outer, scope);
        this.probe = new JoinProbe(join, outerLayout, builder.innerLayout(), needed, scope);
        this.cancellation = scope.context().cancellation();
    }

    @Override
    public void push(Batch input) {
        probe.start(input, builder.sharedTable(), outer.probe(), outer.keys().apply(input));
    }

    @Override
    public void finish() {
        finished = true;
    }

    @Override
    public @Nullable Batch poll() {
        Batch joined = probe.next(builder.sharedTable(), cancellation);
        return joined == null && finished ? probe.nextInnerRows(builder.sharedTable()) : joined;
    }

    @Override
    public void close() {
        finished = false;
        probe.reset();
        outer.probe().forget();
    }
}
