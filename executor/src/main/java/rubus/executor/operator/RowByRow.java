package rubus.executor.operator;

import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Batch;

/// Cuts batches into single rows, so that what follows has its side effects in row order, and only while rows are
/// wanted.
final class RowByRow implements Operator {
    private final RowPicker picker;
    private final int[] row = new int[1];
    private @Nullable Batch input;
    private int next;

    RowByRow(Layout layout) {
        picker = new RowPicker(layout, layout);
    }

    @Override
    public void push(Batch batch) {
        input = batch;
        next = 0;
    }

    @Override
    public @Nullable Batch poll() {
        if (input == null || next == input.size()) {
            input = null;
            return null;
        }
        row[0] = next++;
        return input.size() == 1 ? input : picker.pick(input, row, 1);
    }

    @Override
    public void close() {
        input = null;
    }
}
