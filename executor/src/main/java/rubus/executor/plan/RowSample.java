package rubus.executor.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ObjIntConsumer;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.system.Access;
import rubus.catalog.type.DataType;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Scope;
import rubus.executor.hash.KeyTable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.storage.error.SqlException;
import rubus.storage.relation.Shard;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.TableScan;
import rubus.storage.table.TableScanner;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// Answers what statistics cannot, or cannot yet, by reading a few stretches of a table's rows while planning.
final class RowSample {
    private static final int STRETCHES = 8;
    private static final int ROWS_PER_STRETCH = 2 * Batch.MAX_ROWS;

    private final TableReference reference;
    private final List<Shard> shards;
    private final FunctionContext context;

    RowSample(TableReference reference, List<Shard> shards, FunctionContext context) {
        this.reference = reference;
        this.shards = shards;
        this.context = context;
    }

    /// The share of rows that pass a condition, which mentions only constants and the table's values; NaN if unknown.
    ///
    /// Privileges are checked only when a plan runs, and the estimate would tell of rows that the role may not see.
    double share(Expression condition) {
        if (!Access.of(context).has(reference.table().relation(), Privilege.SELECT)) {
            return Double.NaN;
        }
        List<Variable> columns = List.copyOf(Expressions.variables(condition));
        Evaluator test =
                new ExpressionCompiler(columns, Scope.withoutSubqueries(context, List.of())).compile(condition);
        Selection passed = new Selection();
        LongAdder passing = new LongAdder();
        try {
            long rows = read(columns, (batch, _) -> {
                test.select(batch, Selection.firstRows(batch.size()), passed);
                passing.add(passed.size());
            });
            return rows == 0 ? Double.NaN : Math.max(passing.doubleValue(), 0.5) / (double) rows;
        } catch (SqlException failure) {
            if (failure.state().isInterruption()) {
                throw failure;
            }
            return Double.NaN;
        }
    }

    /// Haas and Stokes's estimator Duj1, with a value counted once in each stretch, since equal values often lie
    /// together. It is 0 if unknown.
    double distinct(int position, double tableRows) {
        Variable column = reference.column(position);
        List<DataType> type = List.of(column.type().type());
        KeyTable values = KeyTable.of(type);
        KeyTable.Probe probe = new KeyTable.Probe(type);
        int[] lastStretch = new int[(STRETCHES + shards.size()) * (ROWS_PER_STRETCH + Batch.MAX_ROWS)];
        int[] stretches = new int[lastStretch.length];
        long rows = read(List.of(column), (batch, stretch) -> {
            int[] numbers = values.add(probe, batch, Selection.firstRows(batch.size()));
            for (int row = 0; row < batch.size(); row++) {
                stretches[numbers[row]] += lastStretch[numbers[row]] == stretch ? 0 : 1;
                lastStretch[numbers[row]] = stretch;
            }
        });
        double sightings = 0;
        double once = 0;
        for (int value = 0; value < values.size(); value++) {
            sightings += stretches[value];
            once += stretches[value] == 1 ? 1 : 0;
        }
        double unread = Math.max(0, 1 - (double) rows / tableRows);
        return rows == 0 ? 0 : values.size() / (1 - unread * once / sightings);
    }

    /// Hands each batch to `sink` with the number of its stretch, from 1, and returns how many rows there were.
    private long read(List<Variable> columns, ObjIntConsumer<Batch> sink) {
        List<ScanColumn> stored = columns.stream()
                .map(column ->
                        requireNonNull(((Variable.Column) column).attribute().stored()))
                .toList();
        long rows = 0;
        int stretch = 0;
        try (Snapshot snapshot = context.transaction().latestSnapshot()) {
            for (Shard shard : shards) {
                TableScan scan = shard.table().beginScan(snapshot);
                int wanted = Math.min(Math.ceilDiv(STRETCHES, shards.size()), scan.morselCount());
                try (TableScanner scanner = shard.table().scanner(stored)) {
                    for (int i = 0; i < wanted; i++) {
                        int morsel = (int) ((2L * i + 1) * scan.morselCount() / (2L * wanted));
                        scanner.start(scan, morsel, morsel + 1);
                        rows += readStretch(scanner, ++stretch, sink);
                    }
                }
            }
        }
        return rows;
    }

    private static int readStretch(TableScanner scanner, int stretch, ObjIntConsumer<Batch> sink) {
        int rows = 0;
        for (Batch batch; rows < ROWS_PER_STRETCH && (batch = scanner.next()) != null; rows += batch.size()) {
            sink.accept(batch, stretch);
        }
        return rows;
    }
}
