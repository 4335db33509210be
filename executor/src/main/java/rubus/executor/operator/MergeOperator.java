package rubus.executor.operator;

import static rubus.storage.error.SqlState.CARDINALITY_VIOLATION;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.expression.Projection;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;
import rubus.executor.plan.PlanNode;
import rubus.storage.error.SqlException;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;

/// MERGE. A target's row is locked before it is handed to an action, which therefore never finds it changed.
final class MergeOperator extends Transform {
    private final LogicalPlan.Merge merge;
    private final List<WriteAction> actions;
    private final Layout layout;
    private final StatementState state;
    private final RowLocker locker;
    private final int addressColumn;
    private final Projection choices;
    private final Batch output;
    private final Selection run = new Selection();

    // For a second look at a row that another transaction has changed.
    private final TableColumns targetColumns;
    private final Versions versions;
    private final Projection secondLook;
    private final Projection secondChoice;
    private final Batch revised;

    private MergeOperator(
            LogicalPlan.Merge merge,
            List<WriteAction> actions,
            Layout layout,
            Layout returned,
            PipelineBuilder builder) {
        this.merge = merge;
        this.actions = actions;
        this.layout = layout;
        state = builder.state();
        locker = new RowLocker(merge.target().table(), state.context());
        addressColumn = layout.indexOf(merge.target().ctid());
        choices = new Projection(layout.compiler(builder.scope()), List.of(merge.choice()));
        output = returned.newBatch();
        targetColumns = new TableColumns(merge.target(), layout.variables());
        versions = Versions.of(targetColumns, state.context());
        secondLook = new Projection(
                layout.compiler(builder.scope()), List.of(new Expression.Or(List.of(merge.sourceless(), merge.on()))));
        secondChoice = new Projection(layout.compiler(builder.scope()), List.of(merge.choice()));
        revised = layout.newBatch();
        actions.forEach(action -> action.expect(layout));
    }

    static Assembly assemble(PlanNode node, LogicalPlan.Merge merge, Set<Variable> needed, PipelineBuilder builder) {
        Layout returned = new Layout(needed.stream()
                .filter(variable -> Plans.defines(merge.input(), variable))
                .toList());
        List<WriteAction> actions = node.inputs().stream()
                .skip(1)
                .map(action -> new WriteAction(action, returned, builder))
                .toList();
        Set<Variable> read = PipelineBuilder.withVariablesOf(Plans.expressions(merge), Set.of());
        actions.forEach(action -> read.addAll(action.reads()));
        Assembly input = builder.assemble(node.input(), read);
        if (Expressions.isVolatile(merge.choice())) {
            input.then(new RowByRow(input.layout()));
        }
        return input.then(new MergeOperator(merge, actions, input.layout(), returned, builder), returned);
    }

    @Override
    public void open() {
        actions.forEach(WriteAction::open);
    }

    @Override
    Batch apply(Batch input) {
        output.clear();
        LongVector chosen = choices.apply(input).longs(0);
        for (int row = 0; row < input.size(); row++) {
            if (chosen.isNull(row)) {
                continue;
            }
            int action = (int) chosen.get(row);
            run.clear(input.size());
            run.add(row);
            if (input.column(addressColumn).isNull(row)) {
                // Inserts that follow one another go as one batch.
                while (row + 1 < input.size() && !chosen.isNull(row + 1) && chosen.get(row + 1) == action) {
                    run.add(++row);
                }
                actions.get(action).run(input, run, output);
            } else {
                change(input, row, action);
            }
        }
        return output;
    }

    @Override
    public void finish() {
        actions.forEach(WriteAction::finish);
    }

    @Override
    public void close() {
        super.close();
        actions.forEach(WriteAction::close);
    }

    private void change(Batch input, int row, int action) {
        Transaction transaction = state.transaction();
        long address = input.longs(addressColumn).get(row);
        WriteOutcome outcome = locker.lock(
                transaction,
                address,
                state.snapshot(),
                RowLockMode.NO_KEY_UPDATE,
                WaitPolicy.WAIT,
                !transaction.isolation().keepsSnapshot());
        Conflicts.requireTolerated(outcome, transaction);
        if (outcome == WriteOutcome.SELF_MODIFIED) {
            throw new SqlException(CARDINALITY_VIOLATION, "MERGE command cannot affect row a second time")
                    .hint("Ensure that not more than one source row matches any one target row.");
        }
        if (outcome == WriteOutcome.DONE && locker.tid() == address) {
            actions.get(action).run(input, run, output);
            return;
        }
        boolean joins = false;
        if (outcome == WriteOutcome.DONE) {
            LongVector truth = secondLook
                    .apply(revise(input, row, versions.read(locker.tid())))
                    .longs(0);
            joins = !truth.isNull(0) && truth.getBoolean(0);
        }
        Batch current = joins ? revised : revise(input, row, null);
        LongVector choice = secondChoice.apply(current).longs(0);
        if (!choice.isNull(0) && (joins || !wasSourceless(current))) {
            actions.get((int) choice.get(0)).run(current, Selection.firstRows(1), output);
        }
    }

    private boolean wasSourceless(Batch row) {
        return merge.sourceless() instanceof Expression.IsNull(Variable witness)
                && row.column(layout.indexOf(witness)).isNull(0);
    }

    /// The row with another version of the target's part, or with none.
    private Batch revise(Batch input, int row, @Nullable Batch version) {
        revised.clear();
        revised.addRow();
        for (int column = 0; column < layout.width(); column++) {
            int ofTarget = targetColumns.layout().indexOf(layout.variables().get(column));
            if (ofTarget < 0) {
                revised.column(column).refer(0, input.column(column), row);
            } else if (version != null) {
                revised.column(column).refer(0, version.column(ofTarget), 0);
            } else {
                revised.column(column).setNull(0);
            }
        }
        return revised;
    }
}
