package rubus.executor.operator;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.executor.expression.Scope;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.plan.Plan;
import rubus.executor.plan.PlanNode;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Vector;

/// One session's means of running a plan, again and again but once at a time.
public final class Execution implements BatchSource {
    private final StatementState state;
    private final boolean isFollowing;
    private final Scope scope;
    private final Pipeline pipeline;
    private final @Nullable Map<PlanNode, NodeProfile> profiles;

    public Execution(Plan plan, FunctionContext context) {
        this(plan, context, null, null);
    }

    private Execution(
            Plan plan,
            FunctionContext context,
            @Nullable Map<PlanNode, NodeProfile> profiles,
            @Nullable AfterRows shared) {
        this.isFollowing = shared != null;
        plan.statement().checkPrivileges(context);
        this.state = new StatementState(context, shared != null ? shared : new AfterRows(context));
        this.profiles = profiles;
        PipelineBuilder builder = PipelineBuilder.forPlan(plan, state, profiles);
        this.scope = builder.scope();
        this.pipeline = builder.pipeline(
                plan.root(),
                plan.statement().columns().stream()
                        .map(AnalyzedStatement.ResultColumn::variable)
                        .toList());
    }

    /// An execution that keeps a [#profile] of each node.
    public static Execution profiled(Plan plan, FunctionContext context) {
        return new Execution(plan, context, new HashMap<>(), null);
    }

    /// An execution that follows from another statement's rows, and leaves what follows from its own to that one's
    /// queue.
    static Execution following(Plan plan, FunctionContext context, AfterRows afterRows) {
        return new Execution(plan, context, null, afterRows);
    }

    /// Whatever happens next, the caller must [#close] the execution, and only then the snapshot.
    ///
    /// @param parameters row 0 of each is the value, which must stay as it is until then
    public void start(Snapshot snapshot, Vector[] parameters) {
        state.start(snapshot);
        scope.start(parameters);
        pipeline.open();
    }

    /// The next result rows. A write has run to its end by the time of the first answer.
    @Override
    public @Nullable Batch next() {
        state.transaction().setActiveSnapshot(state.snapshot());
        Batch rows = pipeline.next();
        if (!isFollowing) {
            state.afterRows().run();
        }
        return rows;
    }

    /// The rows that the last write inserted, updated or deleted.
    public long rowsAffected() {
        return state.rowsAffected();
    }

    public @Nullable NodeProfile profile(PlanNode node) {
        return profiles == null ? null : profiles.getOrDefault(node, new NodeProfile(true));
    }

    @Override
    public void close() {
        pipeline.close();
        state.end();
        if (!isFollowing) {
            state.afterRows().discard();
        }
    }
}
