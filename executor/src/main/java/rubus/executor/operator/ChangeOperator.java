package rubus.executor.operator;

import java.util.BitSet;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.plan.Operation;
import rubus.executor.plan.PlanNode;
import rubus.storage.vector.Batch;

/// Updates or deletes the target's row behind each input row.
final class ChangeOperator extends Transform {
    private final Operation.Modify modify;
    private final int addressColumn;
    private final Changer changer;
    private final Recheck recheck;
    private final Returning returning;
    private final StatementState state;

    /// Prepares for a statement whose text assigns the `named` columns.
    ChangeOperator(
            Operation.Modify modify,
            BitSet named,
            PlanNode input,
            Layout layout,
            Returning returning,
            PipelineBuilder builder) {
        boolean seesRowsOnce = !joins(input) && !(builder.plan().root().operation() instanceof Operation.With);
        TableDescriptor table = modify.target().table();
        this.modify = modify;
        this.state = builder.state();
        this.addressColumn = layout.indexOf(modify.target().ctid());
        this.changer = table.isPartitioned()
                ? new PartitionChanger(modify, named, layout, seesRowsOnce, returning.isWanted(), state)
                : new RowChanger(Site.of(table), modify, named, layout, seesRowsOnce, false, state);
        this.recheck = new Recheck(input, layout, builder);
        this.returning = returning;
    }

    @Override
    Batch apply(Batch input) {
        Batch output = returning.begin();
        for (int row = 0, next; row < input.size(); row = next) {
            next = returning.isWanted() ? row : changer.changeRun(input.longs(addressColumn), row, input.size());
            if (next > row) {
                state.countAffected(next - row);
                continue;
            }
            if (change(input, row) == Changer.Result.STALE) {
                changeNewest(input, row);
            }
            next++;
        }
        return output;
    }

    private Changer.Result change(Batch input, int row) {
        long address = input.longs(addressColumn).get(row);
        Changer.Result result = changer.change(input, row, address);
        if (result == Changer.Result.CHANGED) {
            state.countAffected(1);
            if (returning.isWanted()) {
                returning.add(
                        input,
                        row,
                        changer.stored(),
                        0,
                        modify.verb() == Operation.Verb.DELETE ? address : changer.address());
            }
        }
        return result;
    }

    private void changeNewest(Batch input, int row) {
        if (changer.lockNewest(input.longs(addressColumn).get(row))) {
            recheck.begin(input, row);
            recheck.replace(modify.target(), changer.address());
            Batch newest = recheck.run();
            if (newest.size() > 0) {
                change(newest, 0);
            }
        }
    }

    private static boolean joins(PlanNode node) {
        return !(node.operation() instanceof Operation.Scan || node.operation() instanceof Operation.PartitionScan)
                && (node.inputs().size() != 1 || joins(node.input()));
    }
}
