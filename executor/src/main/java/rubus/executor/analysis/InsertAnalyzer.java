package rubus.executor.analysis;

import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.schema.ColumnDefault;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.Modification;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.QueryBody;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;

/// Lines the values of an INSERT up with the columns of its table.
final class InsertAnalyzer {
    private final Analysis analysis;
    private final Scope scope;
    private final WriteTarget target;
    private final List<String> columnNames;
    private final Assignments assignments;
    private final List<Assignments.Place> places = new ArrayList<>();
    /// Whether the statement names its columns, so that each must get a value.
    private boolean listed;

    private Modification.Overriding overriding = Modification.Overriding.NOTHING;

    InsertAnalyzer(Analysis analysis, Scope scope, WriteTarget target) {
        this.analysis = analysis;
        this.scope = scope;
        this.target = target;
        this.columnNames = target.columnNames();
        this.assignments = new Assignments(analysis);
    }

    /// The values of a single row are computed for each row of `start`.
    LogicalPlan.Insert analyze(Modification.Insert insert, LogicalPlan start) {
        overriding = insert.overriding();
        findPlaces(insert.columns());
        Query source = insert.source();
        if (source == null) {
            return insert(start, List.of());
        }
        // In a bare VALUES each value is cast to its column, rather than to a type common to all rows.
        if (source.body() instanceof QueryBody.Values values && source.equals(Query.of(values))) {
            return values.rows().size() == 1 ? singleRow(values.rows().getFirst(), start) : manyRows(values.rows());
        }
        AnalyzedQuery query = analysis.queries.analyze(source, scope.subquery());
        List<Expression> row = new ArrayList<>();
        query.outputs().forEach(output -> row.add(fit(output.operand(), row.size())));
        return insert(query.plan(), row);
    }

    private void findPlaces(List<Modification.Destination> columns) {
        listed = !columns.isEmpty();

        for (Modification.Destination destination : columns) {
            Assignments.Place place =
                    Assignments.place(destination, target, analysis.expressions(scope.in(Clause.VALUES)));
            if (Assignments.repeats(place, places)) {
                throw ColumnDescriptor.repeated(place.column().name()).at(place.position());
            }
            places.add(place);
        }
    }

    private LogicalPlan.Insert singleRow(List<ValueExpression> written, LogicalPlan start) {
        List<Expression> row = row(written, analysis.expressions(scope.in(Clause.INSERTED_ROW)));
        return insert(scope.level().setCalls.joinRest(start), row);
    }

    private LogicalPlan.Insert manyRows(List<List<ValueExpression>> written) {
        ExpressionAnalyzer expressions = analysis.expressions(scope.in(Clause.VALUES));
        List<List<Expression>> rows = new ArrayList<>(written.size());
        List<Batch> constants = null;
        for (List<ValueExpression> row : written) {
            rows.add(row(row, expressions));
            if (rows.getLast().size() != rows.getFirst().size()) {
                throw QueryAnalyzer.unevenValues(ExpressionAnalyzer.start(row.getFirst()));
            }
            if (rows.size() == 1 && (constants = literalsAfterFirst(written, expressions)) != null) {
                break;
            }
        }
        List<Variable> outputs = IntStream.range(0, rows.getFirst().size())
                .<Variable>mapToObj(i ->
                        new Variable.Computed("column" + (i + 1), places.get(i).type()))
                .toList();
        return insert(
                new LogicalPlan.Values(outputs, List.copyOf(rows), constants == null ? List.of() : constants), outputs);
    }

    /// If the first row has been analyzed and has only literals, it has shown that every column may be given a value.
    private @Nullable List<Batch> literalsAfterFirst(
            List<List<ValueExpression>> written, ExpressionAnalyzer expressions) {
        if (scope.lifts() || !written.getFirst().stream().allMatch(LiteralRows::isLiteral)) {
            return null;
        }
        List<SqlType> types = places.stream()
                .limit(written.getFirst().size())
                .map(Assignments.Place::type)
                .toList();
        return new LiteralRows(analysis, expressions, types).read(written.subList(1, written.size()));
    }

    private List<Expression> row(List<ValueExpression> written, ExpressionAnalyzer expressions) {
        List<Expression> row = new ArrayList<>(written.size());
        for (ValueExpression item : written) {
            if (item instanceof ValueExpression.Default(int position)) {
                row.add(assignments.defaultFor(place(row.size(), position), position));
            } else {
                expressions.expand(item).forEach(output -> row.add(fit(output.operand(), row.size())));
            }
        }
        return List.copyOf(row);
    }

    private Expression fit(Operand operand, int index) {
        Assignments.Place place = place(index, operand.position());
        Expression fitted = assignments.fit(operand, place);
        ColumnDescriptor column = place.column();
        if (column.isGenerated()
                || (overriding == Modification.Overriding.NOTHING && Assignments.isGeneratedAlways(column))) {
            SqlException error = Assignments.generatedAlways(
                    column, "cannot insert a non-DEFAULT value into column \"" + column.name() + '"');
            throw column.isGenerated() ? error : error.hint("Use OVERRIDING SYSTEM VALUE to override.");
        }
        return fitted;
    }

    /// Without a list, a column is looked at only if it gets a value, for a view may have some that can get none.
    private Assignments.Place place(int index, int position) {
        if (!listed && index == places.size() && index < columnNames.size()) {
            places.add(Assignments.Place.whole(target.column(columnNames.get(index))));
        }
        if (index >= places.size()) {
            throw new SqlException(SYNTAX_ERROR, "INSERT has more expressions than target columns").at(position);
        }
        return places.get(index);
    }

    /// @param row the fitted value for each of the first places
    private LogicalPlan.Insert insert(LogicalPlan input, List<? extends Expression> row) {
        if (listed && row.size() < places.size()) {
            throw new SqlException(SYNTAX_ERROR, "INSERT has more target columns than expressions")
                    .at(places.get(row.size()).position());
        }
        Map<Integer, Expression> given = new HashMap<>();
        for (int i = 0; i < row.size(); i++) {
            ColumnDescriptor column = places.get(i).column();
            if (overriding == Modification.Overriding.USER_VALUE
                    && column.defaultValue() instanceof ColumnDefault.Identity) {
                continue;
            }
            Expression old = given.getOrDefault(column.index(), Expression.Constant.nullOf(column.type()));
            given.put(column.index(), assignments.store(row.get(i), places.get(i), old));
        }
        List<Expression> values = target.table().table().columns().stream()
                .map(column -> Objects.requireNonNullElseGet(
                        given.get(column.index()), () -> assignments.defaultValue(target.withDefault(column))))
                .toList();
        target.needs(Privilege.INSERT);
        given.keySet().forEach(index -> target.needs(Privilege.INSERT, index));
        return new LogicalPlan.Insert(target.table(), input, values);
    }
}
