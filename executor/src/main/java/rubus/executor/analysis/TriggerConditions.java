package rubus.executor.analysis;

import static rubus.storage.error.SqlState.INVALID_OBJECT_DEFINITION;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.type.Keywords;
import rubus.catalog.type.SqlType;
import rubus.executor.logical.Expression;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// Analyzes the WHEN of a trigger, in which OLD and NEW are the parameters that [TriggerDescriptor#condition]
/// describes.
public final class TriggerConditions {
    private TriggerConditions() {}

    /// Stands a column in for each parameter, under the name that a definition shows for it.
    public static List<ColumnDescriptor> parameters(TableDefinition table, FunctionContext context) {
        SqlType row = SqlType.of(Objects.requireNonNull(context.catalog().rowType(table.oid())));
        List<ColumnDescriptor> parameters = new ArrayList<>();
        for (int column = -1; column < table.columns().size(); column++) {
            String name = column < 0
                    ? "*"
                    : Keywords.quoteIdentifier(table.columns().get(column).name());
            for (String image : List.of("old.", "new.")) {
                parameters.add(ColumnDescriptor.of(
                        parameters.size(),
                        image + name,
                        column < 0 ? row : table.columns().get(column).type()));
            }
        }
        return parameters;
    }

    /// Analyzes the condition of a new trigger, and checks that the rows which it mentions will be there.
    public static TableExpressions.Spelled spell(
            ValueExpression condition, TableDefinition table, TriggerDescriptor trigger, FunctionContext context) {

        Images images = new Images(table, trigger, parameters(table, context));
        return TableExpressions.Spelled.of(
                context,
                analysis -> analysis.expressions(
                                Scope.ofStatement(false, images).in(Clause.TRIGGER_WHEN))
                        .condition("WHEN", condition));
    }

    private record Images(TableDefinition table, TriggerDescriptor trigger, List<ColumnDescriptor> parameters)
            implements RoutineVariables {
        @Override
        public RoutineVariables.Conflicts conflicts() {
            return RoutineVariables.Conflicts.USE_VARIABLE;
        }

        @Override
        public @Nullable Found find(List<String> name) {
            ColumnDescriptor column = name.size() == 2 ? table.column(name.getLast()) : null;
            if (!isImage(name.getFirst()) || (name.size() > 1 && column == null)) {
                return null;
            }
            return new Found(parameter(name.getFirst(), column), name.size(), List.of());
        }

        @Override
        public @Nullable List<Map.Entry<String, Expression.Parameter>> fields(List<String> name) {
            return name.size() > 1 || !isImage(name.getFirst())
                    ? null
                    : table.columns().stream()
                            .filter(column -> !column.dropped())
                            .map(column -> Map.entry(column.name(), parameter(name.getFirst(), column)))
                            .toList();
        }

        @Override
        public @Nullable SqlException explainMissing(List<String> name) {
            if (name.size() == 1) {
                return table.column(name.getFirst()) == null ? null : NameErrors.ambiguousColumn(name.getFirst(), 0);
            }
            return isImage(name.getFirst())
                    ? new SqlException(
                            SqlState.UNDEFINED_COLUMN, "column " + String.join(".", name) + " does not exist")
                    : null;
        }

        @Override
        public Function.@Nullable SetReturning table(String name) {
            return null;
        }

        @Override
        public List<SqlType> parameterTypes() {
            return parameters.stream().map(ColumnDescriptor::type).toList();
        }

        private static boolean isImage(String name) {
            return name.equals("old") || name.equals("new");
        }

        private Expression.Parameter parameter(String image, @Nullable ColumnDescriptor column) {
            boolean isNew = image.equals("new");
            TriggerDescriptor.Event without = isNew ? TriggerDescriptor.Event.DELETE : TriggerDescriptor.Event.INSERT;
            if (!trigger.forEachRow()) {
                throw refusal("statement", "column values");
            }
            if (trigger.events().contains(without)) {
                throw refusal(without.name(), image.toUpperCase(Locale.ROOT) + " values");
            }
            if (isNew
                    && trigger.moment() == TriggerDescriptor.Moment.BEFORE
                    && (column == null
                            ? table.columns().stream().anyMatch(ColumnDescriptor::isGenerated)
                            : column.isGenerated())) {
                throw refusal("BEFORE", "NEW generated columns");
            }
            int index = TriggerDescriptor.parameterOf(column == null ? -1 : column.index(), isNew);
            return new Expression.Parameter(index, parameters.get(index).type());
        }

        private static SqlException refusal(String kind, String what) {
            return new SqlException(
                    INVALID_OBJECT_DEFINITION, kind + " trigger's WHEN condition cannot reference " + what);
        }
    }
}
