package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Scope;
import rubus.executor.expression.SingleRow;
import rubus.executor.logical.Expression;
import rubus.executor.plan.IndexRange;
import rubus.executor.plan.Operation;
import rubus.storage.btree.KeyRange;
import rubus.storage.relation.IndexScan;
import rubus.storage.relation.IndexSpec;
import rubus.storage.relation.Shard;
import rubus.storage.table.ScanColumn;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// The rows of one shard in a range of an index; or, for `= ANY`, in one range for each element, in index order.
final class IndexAccess implements Source {
    private final IndexRange bounds;
    private final boolean backward;
    private final List<KeyColumn> keys;
    private final IndexScan scan;
    private final KeyRange range;
    private final StatementState state;
    private final SingleRow singleRow = new SingleRow();
    private final @Nullable Evaluator[] prefix;
    private final Evaluator[] lower;
    private final Evaluator[] upper;

    private @Nullable Vector elements;
    /// The positions in [#elements] still to be searched for.
    private final ArrayDeque<Integer> pendingElements = new ArrayDeque<>();

    private boolean scanning;

    IndexAccess(Operation.IndexScan plan, Shard shard, List<ScanColumn> columns, Scope scope, StatementState state) {
        this(plan, scanOf(plan, shard, columns), scope, state);
    }

    /// @param scan of the plan's index; others may use it while this is not open
    IndexAccess(Operation.IndexScan plan, IndexScan scan, Scope scope, StatementState state) {
        ExpressionCompiler compiler = Layout.EMPTY.compiler(scope);
        this.bounds = plan.range();
        this.backward = plan.backward();
        this.keys = plan.reference().table().storage().index(plan.index().oid()).keys();
        this.scan = scan;
        this.range = new KeyRange(keys);
        this.state = state;
        this.prefix = new Evaluator[bounds.prefix().size()];
        for (int i = 0; i < prefix.length; i++) {
            prefix[i] = switch (bounds.prefix().get(i)) {
                case IndexRange.EqualTo(Expression value) -> compiler.compile(value);
                case IndexRange.AnyOf(Expression array) -> compiler.compile(array);
                case IndexRange.Null _ -> null;
            };
        }
        this.lower = compile(bounds.lower(), compiler);
        this.upper = compile(bounds.upper(), compiler);
    }

    private static Evaluator[] compile(List<IndexRange.Bound> side, ExpressionCompiler compiler) {
        return side.stream().map(bound -> compiler.compile(bound.value())).toArray(Evaluator[]::new);
    }

    static IndexScan scanOf(Operation.IndexScan plan, Shard shard, List<ScanColumn> columns) {
        IndexSpec index = plan.reference().table().storage().index(plan.index().oid());
        return new IndexScan(shard, index, plan.indexOnly() ? columns : withAddress(columns, index));
    }

    @Override
    public void open() {
        pendingElements.clear();
        for (int i = 0; i < prefix.length; i++) {
            if (bounds.prefix().get(i) instanceof IndexRange.AnyOf(Expression array)) {
                listElements(i, requireNonNull(array.type().type().elementType()));
                scanning = false;
                return;
            }
        }
        start(0);
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            Batch batch = scanning ? scan.next() : null;
            if (batch != null || pendingElements.isEmpty()) {
                return batch;
            }
            start(pendingElements.remove());
        }
    }

    @Override
    public void close() {
        scan.close();
    }

    long takeTableFetches() {
        return scan.takeTableFetches();
    }

    /// An index cannot give a row's address as a column, so asking for it makes the scan visit the table.
    private static List<ScanColumn> withAddress(List<ScanColumn> columns, IndexSpec index) {
        return index.covers(columns)
                ? Stream.concat(columns.stream(), Stream.of(ScanColumn.Header.CTID))
                        .toList()
                : columns;
    }

    private void listElements(int position, DataType type) {
        BytesVector array = (BytesVector) valueOf(prefix[position]);
        if (array.isNull(0)) {
            return;
        }
        elements = type.newVector();
        int count = new ArrayValue(type, array.get(0)).readElements(elements);
        TreeMap<Bytes, Integer> byKey = new TreeMap<>();
        for (int i = 0; i < count; i++) {
            BytesBuilder key = new BytesBuilder();
            keys.get(position).write(elements, i, key);
            byKey.put(key.view(), i);
        }
        pendingElements.addAll((backward ? byKey.reversed() : byKey).values());
    }

    private void start(int element) {
        range.clear();
        for (int i = 0; i < prefix.length; i++) {
            switch (bounds.prefix().get(i)) {
                case IndexRange.EqualTo _ -> range.equalTo(valueOf(prefix[i]), 0);
                case IndexRange.AnyOf _ -> range.equalTo(requireNonNull(elements), element);
                case IndexRange.Null _ -> range.isNull();
            }
        }
        for (int i = 0; i < lower.length; i++) {
            range.greaterThan(valueOf(lower[i]), 0, bounds.lower().get(i).inclusive());
        }
        for (int i = 0; i < upper.length; i++) {
            range.lessThan(valueOf(upper[i]), 0, bounds.upper().get(i).inclusive());
        }
        scan.start(state.snapshot(), range, backward);
        scanning = true;
    }

    private Vector valueOf(@Nullable Evaluator evaluator) {
        return singleRow.evaluate(requireNonNull(evaluator));
    }
}
