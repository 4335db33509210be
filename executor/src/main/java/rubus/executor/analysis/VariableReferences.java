package rubus.executor.analysis;

import static rubus.storage.error.SqlState.AMBIGUOUS_COLUMN;
import static rubus.storage.error.SqlState.UNDEFINED_COLUMN;
import static rubus.storage.error.SqlState.UNDEFINED_PARAMETER;
import static rubus.storage.error.SqlState.UNDEFINED_TABLE;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Resolves the names in a routine's body that may mean its variables.
record VariableReferences(RoutineVariables variables, ExpressionAnalyzer expressions) {
    /// Null unless the expressions are those of a statement in a routine. A view or default that it uses is not.
    static @Nullable VariableReferences of(ExpressionAnalyzer expressions, Scope scope) {
        RoutineVariables variables = scope.variables();
        return variables == null ? null : new VariableReferences(variables, expressions);
    }

    Operand parameter(int number, int position) {
        RoutineVariables.Found found = variables.find(List.of("$" + number));
        if (found == null) {
            throw new SqlException(UNDEFINED_PARAMETER, "there is no parameter $" + number).at(position);
        }
        return value(found, List.of(), position);
    }

    /// The value of the variable with this name, or else the name itself.
    Operand cursorName(ValueExpression.Literal name) {
        RoutineVariables.Found found = variables.find(List.of(name.text()));
        return found == null
                ? expressions.analyze(name)
                : Operand.of(new Expression.Relabel(found.value(), SqlType.of(Types.TEXT)), name.position());
    }

    Operand column(ValueExpression.Column reference) {
        List<String> name = reference.names();
        RoutineVariables.Found found = variables.find(name);
        if (found != null && variables.conflicts() == RoutineVariables.Conflicts.USE_VARIABLE) {
            return value(found, name, reference.position());
        }
        Operand column;
        try {
            column = expressions.names.column(reference);
        } catch (SqlException e) {
            if (e.state() != UNDEFINED_COLUMN && e.state() != UNDEFINED_TABLE) {
                throw e;
            }
            if (found == null) {
                throw Objects.requireNonNullElse(variables.explainMissing(name), e);
            }
            return value(found, name, reference.position());
        }
        if (found != null && variables.conflicts() == RoutineVariables.Conflicts.ERROR) {
            throw new SqlException(AMBIGUOUS_COLUMN, "column reference \"" + String.join(".", name) + "\" is ambiguous")
                    .detail("It could refer to either a PL/pgSQL variable or a table column.")
                    .at(reference.position());
        }
        return column;
    }

    Operand wholeRow(ValueExpression.Star star) {
        RoutineVariables.Found found = isOfVariable(star) ? variables.find(star.qualifier()) : null;
        return found == null ? expressions.names.wholeRow(star) : value(found, star.qualifier(), star.position());
    }

    List<Output> expand(ValueExpression.Star star) {
        var fields = isOfVariable(star) ? variables.fields(star.qualifier()) : null;
        if (fields == null) {
            return expressions.names.expand(star);
        }
        return fields.stream()
                .map(field -> new Output(field.getKey(), Operand.of(field.getValue(), star.position())))
                .toList();
    }

    private boolean isOfVariable(ValueExpression.Star star) {
        return !star.qualifier().isEmpty()
                && !expressions.names.isSource(star.qualifier().getLast());
    }

    private Operand value(RoutineVariables.Found found, List<String> name, int position) {
        List<Operand.Field> fields = found.fields().stream()
                .map(field -> new Operand.Field(field.name(), field.type(), List.of()))
                .toList();
        Operand value = new Operand.Value(found.value(), position, fields);
        for (int part = found.parts(); part < name.size(); part++) {
            value = new Records(expressions).field(value, name.get(part));
        }
        return value;
    }
}
