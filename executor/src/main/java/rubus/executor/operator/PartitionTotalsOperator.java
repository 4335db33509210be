package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Accumulator;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Projection;
import rubus.executor.expression.Scope;
import rubus.executor.hash.KeyTable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;
import rubus.executor.logical.WindowCall;
import rubus.storage.sort.BatchStore;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// A window of aggregates over whole partitions, without a sort: the rows are kept with the numbers of their
/// partitions, and given out once the totals are known.
///
/// When memory runs out, the rows of further partitions are set aside by hash, and dealt with in the same way later.
final class PartitionTotalsOperator implements Operator {
    private record Pending(BatchStore rows, int depth) {}

    private record Total(
            WindowCall call, Projection arguments, @Nullable Evaluator filter, Accumulator accumulator) {}

    private final StatementState state;
    private final Layout inputLayout;
    private final Layout layout;
    private final int[] keptColumns;
    private final Projection keys;
    private final List<DataType> keyTypes;
    private final List<Total> totals = new ArrayList<>();
    private final MemoryShare memory;
    private final Layout numberedLayout;
    private final Batch numbered;
    private final RowPicker picker;
    private final Batch output;
    private final LongVector numberColumn = new LongVector();
    private final Selection known = new Selection();
    private final Selection passed = new Selection();
    private final ArrayDeque<Pending> pending = new ArrayDeque<>();
    private @Nullable Round round;

    PartitionTotalsOperator(
            LogicalPlan.Window window, Layout input, Set<Variable> needed, Scope scope, StatementState state) {
        ExpressionCompiler compiler = input.compiler(scope);
        Layout kept = input.keeping(needed);
        this.state = state;
        inputLayout = input;
        keptColumns = input.indexesOf(kept);
        keys = new Projection(compiler, window.partition());
        keyTypes = Layout.typesOf(window.partition());
        for (WindowCall call : window.calls()) {
            totals.add(new Total(
                    call,
                    new Projection(compiler, call.arguments()),
                    call.filter().equals(Expression.Constant.TRUE) ? null : compiler.compile(call.filter()),
                    call.newAccumulator(state.context())));
        }
        memory = new MemoryShare(state);
        numberedLayout = kept.plus(List.of(new Variable.Computed("partition", SqlType.of(Types.INT4))));
        numbered = numberedLayout.newBatch();
        picker = new RowPicker(numberedLayout, numberedLayout);
        layout = kept.plus(window.calls().stream().map(WindowCall::output).toList());
        output = layout.newBatch();
    }

    Layout layout() {
        return layout;
    }

    @Override
    public void open() {
        round = new Round(0);
    }

    @Override
    public void push(Batch input) {
        requireNonNull(round).add(input);
    }

    @Override
    public void finish() {
        requireNonNull(round).complete();
    }

    @Override
    public @Nullable Batch poll() {
        while (round != null && round.reader != null) {
            Batch rows = round.reader.next();
            if (rows != null) {
                return withTotals(rows, round.results);
            }
            round.close();
            round = pending.isEmpty() ? null : new Round(pending.element().depth);
            if (round != null) {
                try (BatchStore store = pending.pop().rows;
                        BatchSource setAside = store.read()) {
                    for (Batch batch = setAside.next(); batch != null; batch = setAside.next()) {
                        push(batch);
                    }
                }
                finish();
            }
        }
        return null;
    }

    @Override
    public void close() {
        if (round != null) {
            round.close();
            round = null;
        }
        while (!pending.isEmpty()) {
            pending.pop().rows.close();
        }
    }

    private Batch withTotals(Batch rows, List<Vector> results) {
        int[] numbers = new int[rows.size()];
        LongVector stored = rows.longs(keptColumns.length);
        Arrays.setAll(numbers, row -> (int) stored.get(row));
        for (int column = 0; column < keptColumns.length; column++) {
            output.setColumn(column, rows.column(column));
        }
        for (int i = 0; i < results.size(); i++) {
            output.column(keptColumns.length + i).gather(results.get(i), numbers, numbers.length);
        }
        output.setSize(rows.size());
        return output;
    }

    /// The partitions that are in memory together.
    private final class Round {
        private final int depth;
        private final KeyTable partitions = KeyTable.of(keyTypes);
        private final KeyTable.Probe probe = new KeyTable.Probe(keyTypes);
        private final BatchStore rows = new BatchStore(numberedLayout.representations(), state.workspace());
        private final List<Vector> results = new ArrayList<>();
        private @Nullable Partitions overflow;
        private @Nullable BatchSource reader;

        Round(int depth) {
            this.depth = depth;
        }

        void add(Batch input) {
            Batch keyValues = keys.apply(input);
            known.selectFirst(input.size());
            int[] numbers = overflow == null
                    ? partitions.add(probe, keyValues, known)
                    : partitions.find(probe, keyValues, known);
            if (overflow != null) {
                overflow.addUnknown(input, numbers, probe, keyValues, known);
            }
            long bytes = partitions.retainedBytes();
            for (Total total : totals) {
                total.accumulator.ensureGroups(partitions.size());
                Selection counted = known;
                if (total.filter != null) {
                    total.filter.select(input, known, passed);
                    counted = passed;
                }
                if (!counted.isEmpty()) {
                    total.accumulator.add(numbers, total.arguments.apply(input, counted), counted);
                }
                bytes += total.accumulator.retainedBytes();
            }
            keep(input, numbers);
            if (!memory.growTo(bytes) && overflow == null) {
                overflow = new Partitions(inputLayout, depth, state.workspace());
            }
        }

        void complete() {
            for (Total total : totals) {
                results.add(total.call.output().type().type().newVector());
                results.getLast().reset(partitions.size());
                total.accumulator.finish(0, partitions.size(), results.getLast());
            }
            reader = rows.read();
        }

        void close() {
            if (overflow != null) {
                overflow.parts().forEach(part -> pending.push(new Pending(part, depth + 1)));
            }
            rows.close();
            totals.forEach(total -> total.accumulator.reset());
            memory.release();
        }

        private void keep(Batch input, int[] numbers) {
            numberColumn.reset(input.size());
            for (int row = 0; row < input.size(); row++) {
                numberColumn.set(row, numbers[row]);
            }
            for (int column = 0; column < keptColumns.length; column++) {
                numbered.setColumn(column, input.column(keptColumns[column]));
            }
            numbered.setColumn(keptColumns.length, numberColumn);
            numbered.setSize(input.size());
            rows.append(picker.pick(numbered, known));
        }
    }
}
