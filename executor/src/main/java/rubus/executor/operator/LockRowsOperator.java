package rubus.executor.operator;

import java.util.List;
import rubus.executor.logical.LogicalPlan.RowLock;
import rubus.executor.plan.Operation;
import rubus.executor.plan.PlanNode;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;

/// FOR UPDATE and its kin: locks the table rows behind each input row, which comes alone in its batch.
final class LockRowsOperator extends Transform {
    private record Target(RowLock lock, int addressColumn, RowLocker writer) {}

    private final List<Target> targets;
    private final Recheck recheck;
    private final StatementState state;
    private final Batch none = new Batch();

    LockRowsOperator(Operation.LockRows locks, PlanNode input, Layout layout, PipelineBuilder builder) {
        state = builder.state();
        recheck = new Recheck(input, layout, builder);
        targets = locks.locks().stream()
                .map(lock -> new Target(
                        lock,
                        layout.indexOf(lock.reference().ctid()),
                        new RowLocker(lock.reference().table(), state.context())))
                .toList();
    }

    @Override
    Batch apply(Batch input) {
        Transaction transaction = state.transaction();
        boolean follows = !transaction.isolation().keepsSnapshot();
        boolean replaced = false;
        for (Target target : targets) {
            long address = input.longs(target.addressColumn).get(0);
            WriteOutcome outcome = target.writer.lock(
                    transaction, address, state.snapshot(), target.lock.mode(), target.lock.waitPolicy(), follows);
            // PostgreSQL reports a deleted row to a locker as it does an updated one.
            Conflicts.requireTolerated(outcome == WriteOutcome.DELETED ? WriteOutcome.UPDATED : outcome, transaction);
            if (outcome != WriteOutcome.DONE) {
                return none;
            }
            if (target.writer.tid() != address) {
                if (!replaced) {
                    recheck.begin(input, 0);
                }
                replaced = true;
                recheck.replace(target.lock.reference(), target.writer.tid());
            }
        }
        return replaced ? recheck.run() : input;
    }
}
