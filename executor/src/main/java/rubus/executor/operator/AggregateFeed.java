package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Accumulator;
import rubus.catalog.function.RunAccumulator;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Projection;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan.AggregateCall;
import rubus.executor.logical.LogicalPlan.SortKey;
import rubus.executor.logical.Variable;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Brings rows to one aggregate's accumulator, applying its FILTER, ORDER BY and DISTINCT on the way.
///
/// An aggregate whose order shows sorts its arguments by group, so it can spill, and duplicates are adjacent.
final class AggregateFeed {
    private static final int GROUP_COLUMN = 0;

    private final Accumulator accumulator;
    private final @Nullable Evaluator filter;
    private final Projection arguments;
    private final Selection passed = new Selection();
    private final @Nullable Sorted sorted;
    private final @Nullable DistinctFeed distinct;

    /// The arguments on their way through a sort, as the group's number followed by the values.
    private static final class Sorted {
        final RowSorter sorter;
        final @Nullable KeyChange distinct;
        final RowPicker picker;
        final Batch numbered;
        final LongVector groupNumbers = new LongVector();

        Sorted(AggregateCall call, Layout input, Scope scope, StatementState state) {
            Variable group = new Variable.Computed("group", SqlType.of(Types.INT4));
            Layout withGroup = input.plus(List.of(group));
            List<Expression> kept = new ArrayList<>(List.of(group));
            kept.addAll(call.arguments());
            List<SortKey> keys = new ArrayList<>(List.of(new SortKey(group, false, false)));
            keys.addAll(call.order());
            if (call.distinct()) {
                call.arguments().forEach(argument -> keys.add(new SortKey(argument, false, false)));
            }
            List<Variable> columns = kept.stream()
                    .<Variable>map(value -> new Variable.Computed("argument", value.type()))
                    .toList();
            sorter = new RowSorter(kept, keys, withGroup.compiler(scope), state);
            distinct = call.distinct() ? new KeyChange(columns, new Layout(columns)) : null;
            picker = new RowPicker(withGroup, withGroup);
            numbered = new Batch(new Vector[withGroup.width()]);
        }

        void add(Batch input, Selection rows, int @Nullable [] groups) {
            groupNumbers.reset(input.size());
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.row(i);
                groupNumbers.set(row, groups == null ? 0 : groups[row]);
            }
            for (int column = 0; column < input.width(); column++) {
                numbered.setColumn(column, input.column(column));
            }
            numbered.setColumn(input.width(), groupNumbers);
            sorter.add(picker.pick(numbered, rows));
        }

        void drainInto(Accumulator accumulator, Selection rows) {
            if (distinct != null) {
                distinct.forget();
            }
            for (Batch batch = sorter.sorter().next();
                    batch != null;
                    batch = sorter.sorter().next()) {
                int[] groups = new int[batch.size()];
                rows.clear(batch.size());
                for (int row = 0; row < batch.size(); row++) {
                    groups[row] = (int) batch.longs(GROUP_COLUMN).get(row);
                    if (distinct == null || distinct.changesAt(batch, row)) {
                        rows.add(row);
                    }
                }
                Vector[] values = new Vector[batch.width() - 1];
                for (int i = 0; i < values.length; i++) {
                    values[i] = batch.column(GROUP_COLUMN + 1 + i);
                }
                accumulator.add(groups, values, rows);
            }
            sorter.close();
        }
    }

    AggregateFeed(AggregateCall call, boolean grouped, Layout input, Scope scope, StatementState state) {
        ExpressionCompiler compiler = input.compiler(scope);
        accumulator = call.function()
                .newAccumulator(
                        call.arguments().stream().map(Expression::type).toList(),
                        call.output().type(),
                        scope.context());
        filter = call.filter().equals(Expression.Constant.TRUE) ? null : compiler.compile(call.filter());
        distinct = call.distinct() && Parallelism.isMergeable(call)
                ? new DistinctFeed(grouped, call.arguments(), input, scope, state)
                : null;
        sorted = distinct == null && (call.distinct() || !call.order().isEmpty())
                ? new Sorted(call, input, scope, state)
                : null;
        arguments = new Projection(compiler, sorted == null && distinct == null ? call.arguments() : List.of());
    }

    void open() {
        if (sorted != null) {
            sorted.sorter.open(LimitBounds.UNLIMITED);
        } else if (distinct != null) {
            distinct.open();
        }
    }

    /// Whether each group's state is in the accumulator alone, so that groups can be merged one by one.
    boolean holdsOnlyStates() {
        return sorted == null && distinct == null;
    }

    boolean takesRuns() {
        return accumulator instanceof RunAccumulator && filter == null && holdsOnlyStates();
    }

    /// Adds all the rows of a batch, given as those of each group, to a feed that [#takesRuns].
    void addRuns(Batch input, Selection all, Selection[] runs, int groupCount) {
        Vector[] values = arguments.apply(input, all);
        accumulator.ensureGroups(groupCount);
        for (int group = 0; group < groupCount; group++) {
            if (!runs[group].isEmpty()) {
                ((RunAccumulator) accumulator).addRun(group, values, runs[group]);
            }
        }
    }

    /// @param groups each row's group; null if there is only one
    void add(Batch input, Selection rows, int @Nullable [] groups, int groupCount) {
        Selection wanted = rows;
        if (filter != null && !rows.isEmpty()) {
            filter.select(input, rows, passed);
            wanted = passed;
        }
        if (wanted.isEmpty()) {
            return;
        }
        if (sorted != null) {
            sorted.add(input, wanted, groups);
        } else if (distinct != null) {
            distinct.add(input, wanted, groups);
        } else {
            accumulator.ensureGroups(groupCount);
            accumulator.add(groups, arguments.apply(input, wanted), wanted);
        }
    }

    /// Takes in what another feed has, whose group `g` is `groups[g]` here. Neither may sort its arguments.
    void merge(AggregateFeed other, int[] groups, int otherGroupCount, int groupCount) {
        if (distinct != null) {
            distinct.merge(requireNonNull(other.distinct), groups);
            return;
        }
        other.accumulator.ensureGroups(otherGroupCount);
        accumulator.ensureGroups(groupCount);
        accumulator.merge(other.accumulator, groups, otherGroupCount);
    }

    /// Says that every row has been added.
    void complete(int groupCount) {
        accumulator.ensureGroups(groupCount);
        if (sorted != null) {
            sorted.drainInto(accumulator, passed);
        } else if (distinct != null) {
            distinct.drain(accumulator::add);
        }
    }

    void results(int firstGroup, int count, Vector out) {
        accumulator.finish(firstGroup, count, out);
    }

    long retainedBytes() {
        return accumulator.retainedBytes();
    }

    void close() {
        accumulator.reset();
        if (sorted != null) {
            sorted.sorter.close();
        } else if (distinct != null) {
            distinct.close();
        }
    }
}
