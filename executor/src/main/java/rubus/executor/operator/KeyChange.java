package rubus.executor.operator;

import java.util.List;
import rubus.executor.logical.Variable;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesBuilder;

/// Tells where a run of rows with equal keys ends.
final class KeyChange {
    private final List<KeyColumn> columns;
    private BytesBuilder previous = new BytesBuilder();
    private BytesBuilder current = new BytesBuilder();

    KeyChange(List<Variable> keys, Layout layout) {
        columns = keys.stream()
                .map(key -> KeyColumn.ascending(layout.indexOf(key), key.type().type()))
                .toList();
    }

    void forget() {
        previous.clear();
    }

    /// Whether the row's key differs from that of the last row asked about.
    boolean changesAt(Batch batch, int row) {
        BytesBuilder key = current;
        key.clear();
        KeyColumn.write(columns, batch, row, key);
        boolean changes = !key.view().equals(previous.view());
        current = previous;
        previous = key;
        return changes;
    }
}
