package rubus.executor.operator;

import static rubus.storage.error.SqlState.CARDINALITY_VIOLATION;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.executor.expression.Evaluator;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.executor.plan.PlanNode;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.relation.Arbiters;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Snapshot;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// INSERT with ON CONFLICT. Each row comes alone in its batch.
final class UpsertOperator extends Transform {
    private record Destination(Site site, TableLoader loader, Arbiters arbiters) {}

    private final StatementState state;
    private final NewRows newRows;
    private final @Nullable RowRouter router;
    private final Sites<Destination> destinations;
    private final StatementTriggers statementTriggers;
    private final Returning returning;
    private final int[] returnedColumns;

    private final @Nullable Update update;
    private final Batch output;

    private UpsertOperator(
            PlanNode node, Operation.Upsert operation, Layout input, Set<Variable> needed, PipelineBuilder builder) {
        TableReference target = operation.insert().target();
        state = builder.state();
        newRows = new NewRows(operation.insert(), input);
        statementTriggers = new StatementTriggers(
                target.table(), TriggerDescriptor.Event.INSERT, new BitSet(), state.afterRows(), state.context());
        router = target.table().isPartitioned() ? new RowRouter(target.table(), state.context()) : null;
        destinations = new Sites<>(
                target.table(),
                state.context(),
                site -> destination(site, operation.upsert().arbiters()));
        returning = new Returning(
                operation.insert(), input, needed, builder.plan().statement().returnsRowsOf(target), state.context());
        returnedColumns = IntStream.range(0, returning.layout().width()).toArray();

        update = node.inputs().size() == 1
                ? null
                : new Update(node.inputs().getLast(), operation.upsert(), returning.layout(), builder);
        output = returning.layout().newBatch();
    }

    static Assembly assemble(PlanNode node, Operation.Upsert operation, Set<Variable> needed, PipelineBuilder builder) {
        Assembly input = builder.assemble(
                node.input(), PipelineBuilder.withVariablesOf(Operation.expressions(operation.insert()), Set.of()));
        UpsertOperator operator = new UpsertOperator(node, operation, input.layout(), needed, builder);
        return input.then(new RowByRow(input.layout())).then(operator, operator.returning.layout());
    }

    @Override
    public void open() {
        statementTriggers.open();
        if (update != null) {
            update.action.open();
        }
    }

    @Override
    Batch apply(Batch input) {
        output.clear();
        Batch row = newRows.of(input);
        Destination to = destinations.locking(router == null ? 0 : router.route(row, 0), LockMode.ROW_EXCLUSIVE);
        Batch proposed = to.loader.afterBeforeTriggers(to.site.inward(row));
        if (proposed == null) {
            return output;
        }
        to.loader.check(proposed);
        while (!to.arbiters.insertIfFree(state.transaction(), proposed, () -> insert(to, input, proposed))
                && !resolve(to, proposed)) {
            state.context().cancellation().check();
        }
        return output;
    }

    @Override
    public void finish() {
        if (update != null) {
            update.action.finish();
        }
        statementTriggers.finish();
    }

    @Override
    public void close() {
        super.close();
        if (update != null) {
            update.action.close();
        }
    }

    /// With no arbiters, every unique index is one.
    private Destination destination(Site site, List<Integer> arbiters) {
        Stream<Integer> indexes = arbiters.isEmpty()
                ? site.table().indexes().stream()
                        .filter(index -> index.unique()
                                && index.isValid()
                                && !index.traits().timing().isDeferrable())
                        .map(IndexDescriptor::oid)
                : arbiters.stream()
                        .map(index -> site.index(index, state.context().catalog()));
        return new Destination(
                site,
                new TableLoader(site, state.afterRows(), state.context()),
                new Arbiters(site.table().storage(), indexes.sorted().toList()));
    }

    private void insert(Destination to, Batch input, Batch proposed) {
        to.loader.write(proposed);
        state.countAffected(1);
        if (returning.isWanted()) {
            Batch written = returning.begin();
            returning.add(input, 0, to.site.outward(proposed), 0, to.site.address(to.loader.address(0)));
            WriteAction.collect(written, returnedColumns, output);
        }
    }

    /// Deals with the row that is in the way. Returns false if it has changed meanwhile, so that all must be tried
    /// again.
    private boolean resolve(Destination to, Batch proposed) {
        Arbiters arbiters = to.arbiters;
        boolean keepsSnapshot = state.transaction().isolation().keepsSnapshot();
        if (update == null && !keepsSnapshot) {
            return true;
        }
        try (Snapshot present = state.transaction().latestSnapshot(state.snapshot())) {
            long rival = arbiters.rivalIn(present);
            if (rival == Tid.NONE) {
                // A row that is there before and after a snapshot which does not see it is this statement's own.
                boolean isOwn = arbiters.rivalRemains(state.transaction());
                if (isOwn && update != null) {
                    throw affectedTwice();
                }
                return isOwn;
            }
            if (keepsSnapshot && !arbiters.isVisible(rival, state.snapshot())) {
                Conflicts.requireTolerated(WriteOutcome.UPDATED, state.transaction());
            }
            return update == null || update.attempt(to.site.outward(proposed), to.site.address(rival), present);
        }
    }

    private static SqlException affectedTwice() {
        return new SqlException(CARDINALITY_VIOLATION, "ON CONFLICT DO UPDATE command cannot affect row a second time")
                .hint(
                        "Ensure that no rows proposed for insertion within the same command have duplicate constrained values.");
    }

    private final class Update {
        private final WriteAction action;
        private final RowLocker locker;
        private final Versions versions;
        private final Evaluator condition;

        /// The proposed row, and then the columns that are needed of the one in its way.
        private final Batch pair;
        private final Selection onlyRow = Selection.firstRows(1);
        private final Selection passed = new Selection();

        Update(PlanNode plan, LogicalPlan.Upsert upsert, Layout returned, PipelineBuilder builder) {
            TableReference target = upsert.insert().target();
            action = new WriteAction(plan, returned, builder);
            locker = new RowLocker(target.table(), state.context());
            TableColumns existing = new TableColumns(
                    target, PipelineBuilder.withVariablesOf(action.reads(), Expressions.variables(upsert.condition())));
            versions = Versions.of(existing, state.context());
            Layout layout = new Layout(
                            IntStream.range(0, target.table().columns().size())
                                    .<Variable>mapToObj(upsert.excluded()::column)
                                    .toList())
                    .plus(existing.layout().variables());
            condition = layout.compiler(builder.scope()).compile(upsert.condition());
            pair = layout.newBatch();
            action.expect(layout);
        }

        boolean attempt(Batch proposed, long rival, Snapshot present) {
            WriteOutcome outcome =
                    locker.lock(state.transaction(), rival, present, RowLockMode.NO_KEY_UPDATE, WaitPolicy.WAIT, false);
            if (outcome == WriteOutcome.SELF_MODIFIED) {
                throw affectedTwice();
            }
            if (outcome != WriteOutcome.DONE) {
                if (state.transaction().isolation().keepsSnapshot()) {
                    Conflicts.requireTolerated(outcome, state.transaction());
                }
                return false;
            }
            Batch existing = versions.read(rival);
            for (int column = 0; column < pair.width(); column++) {
                pair.setColumn(
                        column,
                        column < proposed.width()
                                ? proposed.column(column)
                                : existing.column(column - proposed.width()));
            }
            pair.setSize(1);
            condition.select(pair, onlyRow, passed);
            if (!passed.isEmpty()) {
                action.run(pair, passed, output);
            }
            return true;
        }
    }
}
