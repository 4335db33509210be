package rubus.executor.operator;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.TriggerFunction;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.schema.TriggerDescriptor.Event;
import rubus.catalog.setting.TableSettings;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.RecordValue;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.TableExpressions;
import rubus.executor.analysis.TriggerConditions;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Scope;
import rubus.executor.expression.SingleRow;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// One trigger of a table, ready to fire. Rows are in the table's column order.
final class Trigger {
    private final TableDescriptor table;
    private final TriggerDescriptor descriptor;
    private final FunctionContext context;
    private final @Nullable Condition condition;

    /// Bound when it is first needed, so that a statement on no rows compiles nothing.
    private @Nullable TriggerFunction function;

    Trigger(TableDescriptor table, TriggerDescriptor descriptor, FunctionContext context) {
        this.table = table;
        this.descriptor = descriptor;
        this.context = context;
        this.condition = descriptor.condition() == null ? null : new Condition(descriptor.condition());
    }

    /// The triggers that a write fires at one moment, in order of name.
    ///
    /// @param assigned the columns that an update sets
    static List<Trigger> of(
            TableDescriptor table,
            TriggerDescriptor.Moment moment,
            boolean forEachRow,
            Event event,
            BitSet assigned,
            FunctionContext context) {
        boolean asReplica = TableSettings.isReplica(context.settings());
        return table.definition().triggers().stream()
                .filter(each -> each.moment() == moment
                        && each.forEachRow() == forEachRow
                        && each.events().contains(event)
                        && each.firing().fires(asReplica))
                .filter(each -> event != Event.UPDATE
                        || each.columns().isEmpty()
                        || each.columns().stream()
                                .anyMatch(
                                        column -> changes(table, table.columns().get(column), assigned)))
                .map(each -> new Trigger(table, each, context))
                .toList();
    }

    TriggerDescriptor descriptor() {
        return descriptor;
    }

    /// Whether WHEN lets it fire.
    boolean applies(@Nullable Batch oldRows, @Nullable Batch newRows, int row) {
        return condition == null || condition.holds(oldRows, newRows, row);
    }

    @Nullable
    Batch fire(
            Event event,
            @Nullable Batch oldRows,
            @Nullable Batch newRows,
            int row,
            TriggerFunction.Transitions transitions) {
        if (function == null) {
            function = context.routines().bind(table, descriptor);
        }
        context.cancellation().check();
        return function.fire(event, oldRows, newRows, row, transitions);
    }

    private static boolean changes(TableDescriptor table, ColumnDescriptor column, BitSet assigned) {
        if (!column.isGenerated()) {
            return assigned.get(column.index());
        }
        return RowTriggers.mayChangeRows(table, Event.UPDATE)
                || Objects.requireNonNull(column.defaultValue()).expression().columns().stream()
                        .anyMatch(assigned::get);
    }

    private final class Condition {
        private final List<Integer> read;
        private final Vector[] values;
        private final Scope scope;
        private final Evaluator test;
        private final SingleRow singleRow = new SingleRow();

        Condition(StoredExpression stored) {
            List<ColumnDescriptor> parameters = TriggerConditions.parameters(table.definition(), context);
            read = stored.columns();
            List<SqlType> types =
                    read.stream().map(index -> parameters.get(index).type()).toList();
            values = types.stream().map(type -> type.type().newVector()).toArray(Vector[]::new);
            scope = Scope.withoutSubqueries(context, types);
            test = new ExpressionCompiler(List.of(), scope)
                    .compile(renumbered(new TableExpressions(context)
                            .spell(stored, parameters)
                            .expression()));
        }

        boolean holds(@Nullable Batch oldRows, @Nullable Batch newRows, int row) {
            for (int i = 0; i < values.length; i++) {
                int column = TriggerDescriptor.columnOf(read.get(i));
                Batch rows = Objects.requireNonNull(
                        read.get(i) == TriggerDescriptor.parameterOf(column, true) ? newRows : oldRows);
                values[i].reset(1);
                if (column >= 0) {
                    values[i].refer(0, rows.column(column), row);
                } else {
                    ((BytesVector) values[i]).refer(0, whole(rows, row).bytes());
                }
            }
            scope.start(values);
            LongVector truth = (LongVector) singleRow.evaluate(test);
            return !truth.isNull(0) && truth.getBoolean(0);
        }

        private RecordValue whole(Batch rows, int row) {
            return RecordValue.of(
                    Objects.requireNonNull(context.catalog().rowType(table.oid())),
                    table.liveColumns().stream()
                            .map(column -> new AnyValue(column.type().type(), rows.column(column.index()), row))
                            .toList());
        }

        private Expression renumbered(Expression expression) {
            return expression instanceof Expression.Parameter parameter
                    ? new Expression.Parameter(read.indexOf(parameter.index()), parameter.type())
                    : Expressions.mapChildren(expression, this::renumbered);
        }
    }
}
