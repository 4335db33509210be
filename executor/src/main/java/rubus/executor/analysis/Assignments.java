package rubus.executor.analysis;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.GENERATED_ALWAYS;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.schema.ColumnDefault;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.typing.Coercion;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.syntax.Parser;
import rubus.executor.syntax.tree.Modification;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Fits values to the columns that they are stored in.
final class Assignments {
    /// A column, or an element of one.
    ///
    /// @param subscripts empty for the whole column
    record Place(ColumnDescriptor column, List<Expression> subscripts, int position) {
        SqlType type() {
            SqlType whole = column.type();
            return subscripts.isEmpty()
                    ? whole
                    : new SqlType(ArrayExpressions.elementType(whole.type(), position), whole.typmod());
        }
    }

    private final Analysis analysis;
    private final Map<Integer, Expression> defaults = new HashMap<>();

    Assignments(Analysis analysis) {
        this.analysis = analysis;
    }

    static Place place(Modification.Destination destination, TableDescriptor table, ExpressionAnalyzer expressions) {
        int position = destination.column().position();
        if (destination.subscripts().stream().anyMatch(ValueExpression.Subscript::slice)) {
            throw SqlException.notSupported("assigning to a slice of an array").at(position);
        }
        try {
            Place place = new Place(
                    table.requireColumn(destination.column().name()),
                    new ArrayExpressions(expressions).bounds(destination.subscripts(), false),
                    position);
            if (destination.field() != null) {
                throw new SqlException(
                        DATATYPE_MISMATCH,
                        "cannot assign to field \"%s\" of column \"%s\" because its type %s is not a composite type"
                                .formatted(
                                        destination.field(),
                                        place.column.name(),
                                        place.type().type()));
            }
            return place;
        } catch (SqlException e) {
            throw e.at(position);
        }
    }

    Expression defaultValue(ColumnDescriptor column) {
        ColumnDefault value = column.defaultValue();
        return defaults.computeIfAbsent(
                column.index(),
                _ -> value == null
                        ? Expression.Constant.nullOf(column.type())
                        : defaultValue(Parser.parseExpression(value.expression().text()), column));
    }

    Expression defaultValue(ValueExpression value, ColumnDescriptor column) {
        Operand operand = analysis.expressions(Scope.ofStatement(false).in(Clause.DEFAULT))
                .analyze(value);
        return analysis.coercion.assigned(
                operand, column.type(), () -> mismatch(new Place(column, List.of(), 0), "default expression", operand));
    }

    /// The value that the keyword DEFAULT gives a place.
    Expression defaultFor(Place place, int position) {
        if (!place.subscripts.isEmpty()) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot set an array element to DEFAULT").at(position);
        }
        return defaultValue(place.column);
    }

    Expression fit(Operand operand, Place place) {
        return analysis.coercion.assigned(operand, place.type(), () -> mismatch(place, "expression", operand));
    }

    /// The column's new value, once a fitted value is stored at a place in its old one.
    Expression store(Expression value, Place place, Expression old) {
        if (place.subscripts.isEmpty()) {
            return value;
        }
        return analysis.coercion.intrinsic(
                Intrinsic.ASSIGN_ELEMENT,
                FromClause.concat(List.of(old, value), place.subscripts),
                place.column.type());
    }

    static boolean isGeneratedAlways(ColumnDescriptor column) {
        return column.defaultValue() instanceof ColumnDefault.Identity identity && identity.always();
    }

    static SqlException generatedAlways(ColumnDescriptor column, String message) {
        return new SqlException(GENERATED_ALWAYS, message)
                .detail("Column \"" + column.name() + "\" is an identity column defined as GENERATED ALWAYS.");
    }

    /// Only elements of a column may be assigned more than once.
    static boolean repeats(Place place, List<Place> earlier) {
        return earlier.stream()
                .anyMatch(other -> other.column.index() == place.column.index()
                        && (other.subscripts.isEmpty() || place.subscripts.isEmpty()));
    }

    private static SqlException mismatch(Place place, String what, Operand operand) {
        String wanted = (place.subscripts.isEmpty()
                        ? "column \"%s\" is of type "
                        : "subscripted assignment to \"%s\" requires type ")
                .formatted(place.column.name());
        return new SqlException(
                        DATATYPE_MISMATCH,
                        wanted + place.type().type() + " but " + what + " is of type " + operand.dataType())
                .hint(Coercion.REWRITE_OR_CAST)
                .at(place.subscripts.isEmpty() ? 0 : place.position);
    }
}
