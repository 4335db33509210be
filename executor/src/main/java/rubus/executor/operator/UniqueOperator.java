package rubus.executor.operator;

import java.util.List;
import rubus.executor.logical.Variable;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// Keeps the first of each run of rows with equal keys.
final class UniqueOperator extends Transform {
    private final KeyChange keys;
    private final RowPicker picker;
    private final Selection kept = new Selection();

    UniqueOperator(List<Variable> keys, Layout input, Layout output) {
        this.keys = new KeyChange(keys, input);
        this.picker = new RowPicker(input, output);
    }

    @Override
    public void open() {
        keys.forget();
    }

    @Override
    Batch apply(Batch input) {
        kept.clear(input.size());
        for (int row = 0; row < input.size(); row++) {
            if (keys.changesAt(input, row)) {
                kept.add(row);
            }
        }
        return picker.pick(input, kept);
    }
}
