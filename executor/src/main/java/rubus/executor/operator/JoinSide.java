package rubus.executor.operator;

import java.util.List;
import java.util.function.Function;
import rubus.catalog.type.DataType;
import rubus.executor.expression.Projection;
import rubus.executor.expression.Scope;
import rubus.executor.hash.KeyTable;
import rubus.executor.logical.Expression;
import rubus.executor.plan.Operation;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// One side of a hash join: its layout, and how to get its keys.
record JoinSide(Layout layout, Projection keys, List<DataType> keyTypes, KeyTable.Probe probe) {
    static JoinSide of(
            Layout layout, List<Operation.JoinKey> pairs, Function<Operation.JoinKey, Expression> side, Scope scope) {
        List<Expression> keys = pairs.stream().map(side).toList();
        List<DataType> types = Layout.typesOf(keys);
        return new JoinSide(layout, new Projection(layout.compiler(scope), keys), types, new KeyTable.Probe(types));
    }

    void split(Batch rows, Partitions partitions) {
        // A table that has outgrown memory is one long batch.
        Batch some = layout.newBatch();
        Selection listed = new Selection();
        for (int first = 0; rows.size() > Batch.MAX_ROWS && first < rows.size(); first += Batch.MAX_ROWS) {
            listed.selectRange(first, Math.min(Batch.MAX_ROWS, rows.size() - first));
            some.gather(rows, listed.rows(), listed.size());
            split(some, partitions);
        }
        if (rows.size() <= Batch.MAX_ROWS) {
            partitions.add(rows, Selection.firstRows(rows.size()), probe, keys.apply(rows));
        }
    }
}
