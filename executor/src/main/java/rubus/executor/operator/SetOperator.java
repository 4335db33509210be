package rubus.executor.operator;

import org.jspecify.annotations.Nullable;
import rubus.executor.plan.Operation;
import rubus.storage.vector.Batch;

/// INTERSECT and EXCEPT, over distinct rows that carry their number of occurrences on each side.
final class SetOperator implements Operator {
    private final Operation.SetOperation operation;
    private final int leftCount;
    private final int rightCount;
    private final RowPicker picker;
    private final int[] rows = new int[Batch.MAX_ROWS];
    private @Nullable Batch input;
    private int row;
    private long copiesLeft;

    SetOperator(Operation.SetOperation operation, Layout input, Layout output) {
        this.operation = operation;
        this.leftCount = input.indexOf(operation.leftCount());
        this.rightCount = input.indexOf(operation.rightCount());
        this.picker = new RowPicker(input, output);
    }

    @Override
    public void push(Batch batch) {
        input = batch;
        row = -1;
        copiesLeft = 0;
    }

    @Override
    public @Nullable Batch poll() {
        if (input == null) {
            return null;
        }
        int count = 0;
        while (count < rows.length && (copiesLeft > 0 || row + 1 < input.size())) {
            if (copiesLeft > 0) {
                rows[count++] = row;
                copiesLeft--;
            } else {
                row++;
                copiesLeft = copies(
                        input.longs(leftCount).get(row), input.longs(rightCount).get(row));
            }
        }
        if (count == 0) {
            input = null;
            return null;
        }
        return picker.pick(input, rows, count);
    }

    @Override
    public void close() {
        input = null;
    }

    private long copies(long left, long right) {
        long counted = operation.all() ? left : Math.min(left, 1);
        return switch (operation.kind()) {
            case INTERSECT -> Math.min(counted, right);
            case EXCEPT -> counted - right;
        };
    }
}
