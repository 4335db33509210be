package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Projection;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan.SortKey;
import rubus.storage.sort.BatchSorter;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Representation;

/// Feeds a sorter with some expressions of each row, ordered by others.
final class RowSorter {
    private final Projection keptThenKeys;
    private final List<Representation> kept;
    private final List<KeyColumn> keyColumns = new ArrayList<>();
    private final StatementState state;
    private @Nullable BatchSorter sorter;

    RowSorter(
            List<? extends Expression> values, List<SortKey> keys, ExpressionCompiler compiler, StatementState state) {
        List<Expression> all = new ArrayList<>(values);
        for (SortKey key : keys) {
            if (!all.contains(key.value())) {
                all.add(key.value());
            }
            keyColumns.add(new KeyColumn(
                    all.indexOf(key.value()), key.value().type().type(), key.descending(), key.nullsFirst()));
        }
        this.keptThenKeys = new Projection(compiler, all);
        this.kept =
                Layout.typesOf(values).stream().map(DataType::representation).toList();
        this.state = state;
    }

    void open(long limit) {
        close();
        sorter = new BatchSorter(kept, keyColumns, state.workspace(), limit);
    }

    void add(Batch input) {
        sorter().add(keptThenKeys.apply(input));
    }

    BatchSorter sorter() {
        return requireNonNull(sorter);
    }

    void close() {
        if (sorter != null) {
            sorter.close();
            sorter = null;
        }
    }
}
