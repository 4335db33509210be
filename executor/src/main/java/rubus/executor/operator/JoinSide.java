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

/// One side of a hash join: its layout, and how to get its keys.
record JoinSide(Layout layout, Projection keys, List<DataType> keyTypes, KeyTable.Probe probe) {
    static JoinSide of(
            Layout layout, List<Operation.JoinKey> pairs, Function<Operation.JoinKey, Expression> side, Scope scope) {
        List<Expression> keys = pairs.stream().map(side).toList();
        List<DataType> types = Layout.typesOf(keys);
        return new JoinSide(layout, new Projection(layout.compiler(scope), keys), types, new KeyTable.Probe(types));
    }

    void split(Batch rows, Partitions partitions) {
        partitions.addAll(rows, probe, keys.apply(rows));
    }
}
