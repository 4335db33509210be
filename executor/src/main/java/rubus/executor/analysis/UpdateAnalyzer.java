package rubus.executor.analysis;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.schema.SystemColumn;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.syntax.tree.Modification;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Analyzes the SET clause of an UPDATE.
final class UpdateAnalyzer {
    private final ExpressionAnalyzer expressions;
    private final WriteTarget target;
    private final Assignments assignments;
    private final Projector projector;
    private final List<Assignments.Place> places = new ArrayList<>();
    private final Map<Integer, Expression> changes = new LinkedHashMap<>();

    /// @param input the rows to be changed
    UpdateAnalyzer(ExpressionAnalyzer expressions, WriteTarget target, LogicalPlan input) {
        this.expressions = expressions;
        this.target = target;
        this.assignments = new Assignments(expressions.analysis);
        this.projector = new Projector(input);
    }

    LogicalPlan analyze(List<Modification.Assignment> set) {
        for (Modification.Assignment assignment : set) {
            switch (assignment) {
                case Modification.Assignment.Single single ->
                    values(single.value(), false).forEach(value -> assign(single.destination(), value));
                case Modification.Assignment.Multiple multiple -> assignAll(multiple);
            }
        }
        List<LogicalPlan.Change> all = changes.entrySet().stream()
                .map(change -> new LogicalPlan.Change(change.getKey(), change.getValue()))
                .toList();
        return new LogicalPlan.Update(target.table(), projector.plan(), all);
    }

    /// A value that has yet to be fitted to the place it goes to.
    private interface Value {
        Expression fitTo(Assignments.Place place);
    }

    private List<Value> values(ValueExpression written, boolean expandStars) {
        if (written instanceof ValueExpression.Default(int position)) {
            return List.of(place -> assignments.defaultFor(place, position));
        }
        return (expandStars ? expressions.expand(List.of(written)) : List.of(expressions.analyze(written)))
                .stream().map(this::value).toList();
    }

    private Value value(Operand operand) {
        return place -> {
            Expression fitted = assignments.fit(operand, place);
            if (Assignments.isGeneratedAlways(place.column())) {
                throw Assignments.generatedAlways(
                        place.column(), "column \"" + place.column().name() + "\" can only be updated to DEFAULT");
            }
            return fitted;
        };
    }

    private void assignAll(Modification.Assignment.Multiple assignment) {
        int position = ExpressionAnalyzer.start(assignment.source());
        List<Value> values = switch (assignment.source()) {
            case ValueExpression.Row row ->
                row.fields().stream()
                        .flatMap(field -> values(field, true).stream())
                        .toList();
            case ValueExpression.Subquery subquery
            when subquery.kind() == ValueExpression.Subquery.Kind.SCALAR -> fields(subquery);
            default ->
                throw new SqlException(
                                FEATURE_NOT_SUPPORTED,
                                "source for a multiple-column UPDATE item must be a sub-SELECT or ROW() expression")
                        .at(position);
        };
        if (values.size() != assignment.destinations().size()) {
            throw new SqlException(SYNTAX_ERROR, "number of columns does not match number of values").at(position);
        }
        for (int i = 0; i < values.size(); i++) {
            assign(assignment.destinations().get(i), values.get(i));
        }
    }

    /// The subquery runs once for each row, and yields its columns as one record.
    private List<Value> fields(ValueExpression.Subquery subquery) {
        Relation rows = new Subqueries(expressions).relation(subquery.query(), subquery.position());
        Operand.Value row = Records.of(rows.columns(), subquery.position(), expressions.analysis.coercion);
        Operand record = new Operand.Value(
                projector.variable("row", Nodes.scalarSubquery(rows.plan(), "row", row.expression())),
                row.position(),
                row.fields());
        return IntStream.range(0, record.fields().size())
                .mapToObj(i -> value(new Records(expressions).field(record, i)))
                .toList();
    }

    private void assign(Modification.Destination destination, Value value) {
        String name = destination.column().name();
        if (SystemColumn.named(name) != null) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot assign to system column \"" + name + '"')
                    .at(destination.column().position());
        }
        Assignments.Place place = Assignments.place(destination, target, expressions);
        if (Assignments.repeats(place, places)) {
            throw new SqlException(SYNTAX_ERROR, "multiple assignments to same column \"" + name + '"');
        }
        places.add(place);
        target.needs(Privilege.UPDATE, place.column().index());

        int column = place.column().index();
        changes.put(
                column,
                assignments.store(
                        value.fitTo(place),
                        place,
                        changes.getOrDefault(column, target.table().column(column))));
    }
}
