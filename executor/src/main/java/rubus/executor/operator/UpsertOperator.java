package rubus.executor.operator;

import static rubus.storage.error.SqlState.CARDINALITY_VIOLATION;

import java.util.BitSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.executor.expression.Evaluator;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.executor.plan.PlanNode;
import rubus.storage.error.SqlException;
import rubus.storage.relation.Arbiters;
import rubus.storage.relation.RelationWriter;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Snapshot;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// INSERT with ON CONFLICT. Each row comes alone in its batch.
final class UpsertOperator extends Transform {
    private final StatementState state;
    private final NewRows newRows;
    private final TableLoader loader;
    private final StatementTriggers statementTriggers;
    private final Returning returning;
    private final int[] returnedColumns;
    private final Arbiters arbiters;
    private final @Nullable Update update;
    private final Batch output;

    private UpsertOperator(
            PlanNode node, Operation.Upsert operation, Layout input, Set<Variable> needed, PipelineBuilder builder) {
        TableReference target = operation.insert().target();
        state = builder.state();
        newRows = new NewRows(operation.insert(), input);
        statementTriggers = new StatementTriggers(
                target.table(), TriggerDescriptor.Event.INSERT, new BitSet(), state.afterRows(), state.context());
        loader = new TableLoader(target.table(), state.afterRows(), state.context());
        returning = new Returning(
                operation.insert(), input, needed, builder.plan().statement().returnsRowsOf(target));
        returnedColumns = IntStream.range(0, returning.layout().width()).toArray();
        arbiters = new Arbiters(target.table().storage(), operation.upsert().arbiters());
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
        Batch proposed = loader.afterBeforeTriggers(newRows.of(input));
        if (proposed == null) {
            return output;
        }
        loader.check(proposed);
        while (!arbiters.insertIfFree(state.transaction(), proposed, () -> insert(input, proposed))
                && !resolve(proposed)) {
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

    private void insert(Batch input, Batch proposed) {
        loader.write(proposed);
        state.countAffected(1);
        if (returning.isWanted()) {
            Batch written = returning.begin();
            returning.add(input, 0, proposed, 0, loader.address(0));
            WriteAction.collect(written, returnedColumns, output);
        }
    }

    /// Deals with the row that is in the way. Returns false if it has changed meanwhile, so that all must be tried
    /// again.
    private boolean resolve(Batch proposed) {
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
            return update == null || update.attempt(proposed, rival, present);
        }
    }

    private static SqlException affectedTwice() {
        return new SqlException(CARDINALITY_VIOLATION, "ON CONFLICT DO UPDATE command cannot affect row a second time")
                .hint(
                        "Ensure that no rows proposed for insertion within the same command have duplicate constrained values.");
    }

    private final class Update {
        private final WriteAction action;
        private final RelationWriter locker;
        private final VersionReader versions;
        private final Evaluator condition;

        /// The proposed row, and then the columns that are needed of the one in its way.
        private final Batch pair;
        private final Selection onlyRow = Selection.firstRows(1);
        private final Selection passed = new Selection();

        Update(PlanNode plan, LogicalPlan.Upsert upsert, Layout returned, PipelineBuilder builder) {
            TableReference target = upsert.insert().target();
            action = new WriteAction(plan, returned, builder);
            locker = Constraints.newWriter(target.table(), state.context());
            TableColumns existing = new TableColumns(
                    target, PipelineBuilder.withVariablesOf(action.reads(), Expressions.variables(upsert.condition())));
            versions = new VersionReader(existing);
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
