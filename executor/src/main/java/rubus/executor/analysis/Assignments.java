package rubus.executor.analysis;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.GENERATED_ALWAYS;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ColumnDefault;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.typing.Coercion;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.syntax.tree.Modification;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Fits values to the columns that they are stored in.
final class Assignments {
    /// A column, or a part of one.
    ///
    /// @param part null for the whole column
    /// @param field the field that the part is, if it is one
    record Place(
            ColumnDescriptor column,
            Parts.@Nullable Part part,
            @Nullable String field,
            int position) {
        static Place whole(ColumnDescriptor column) {
            return new Place(column, null, null, 0);
        }

        SqlType type() {
            return part == null ? column.type() : part.type();
        }
    }

    private final Analysis analysis;
    private final Map<Integer, Expression> defaults = new HashMap<>();

    Assignments(Analysis analysis) {
        this.analysis = analysis;
    }

    static Place place(Modification.Destination destination, WriteTarget target, ExpressionAnalyzer expressions) {
        int position = destination.column().position();
        try {
            ColumnDescriptor column = target.column(destination.column().name());
            return new Place(
                    column, new Parts(expressions, destination).of(column.type()), destination.field(), position);
        } catch (SqlException e) {
            throw e.at(position);
        }
    }

    Expression defaultValue(ColumnDescriptor column) {
        if (column.isGenerated()) {
            return Expression.Constant.nullOf(column.type().base());
        }
        ColumnDefault own = column.defaultValue();
        SqlType type = column.dropped() ? column.type().base() : column.type();
        String text =
                own != null ? own.expression().text() : DomainExpressions.defaultText(type.type(), analysis.context);

        return defaults.computeIfAbsent(
                column.index(),
                _ -> text == null
                        ? analysis.coercion.explicit(new Operand.Null(0), type, 0)
                        : fitDefault(analysis.stored(text), column));
    }

    Expression defaultValue(ValueExpression value, ColumnDescriptor column) {
        return fitDefault(
                analysis.expressions(Scope.ofStatement(false).in(Clause.DEFAULT))
                        .analyze(value),
                column);
    }

    Expression fitDefault(Operand operand, ColumnDescriptor column) {
        return analysis.coercion.assigned(
                operand, column.type(), () -> mismatch(Place.whole(column), "default expression", operand));
    }

    /// The value that the keyword DEFAULT gives a place.
    Expression defaultFor(Place place, int position) {
        if (place.part != null) {
            String part = place.field == null ? "an array element" : "a subfield";
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot set " + part + " to DEFAULT").at(position);
        }
        return defaultValue(place.column);
    }

    Expression fit(Operand operand, Place place) {
        return analysis.coercion.assigned(operand, place.type(), () -> mismatch(place, "expression", operand));
    }

    /// The column's new value, once a fitted value is stored at a place in its old one.
    Expression store(Expression value, Place place, Expression old) {
        return place.part == null ? value : place.part.store().apply(old, value);
    }

    static boolean isGeneratedAlways(ColumnDescriptor column) {
        return column.isGenerated()
                || (column.defaultValue() instanceof ColumnDefault.Identity identity && identity.always());
    }

    static SqlException generatedAlways(ColumnDescriptor column, String message) {
        return new SqlException(GENERATED_ALWAYS, message)
                .detail("Column \"" + column.name() + "\" is "
                        + (column.isGenerated()
                                ? "a generated column."
                                : "an identity column defined as GENERATED ALWAYS."));
    }

    /// Only parts of a column may be assigned more than once.
    static boolean repeats(Place place, List<Place> earlier) {
        return earlier.stream()
                .anyMatch(other ->
                        other.column.index() == place.column.index() && (other.part == null || place.part == null));
    }

    private static SqlException mismatch(Place place, String what, Operand operand) {
        String wanted = place.field != null
                ? "subfield \"" + place.field + "\" is of type "
                : (place.part == null ? "column \"%s\" is of type " : "subscripted assignment to \"%s\" requires type ")
                        .formatted(place.column.name());
        return new SqlException(
                        DATATYPE_MISMATCH,
                        wanted + place.type().type() + " but " + what + " is of type " + operand.dataType())
                .hint(Coercion.REWRITE_OR_CAST)
                .at(place.part == null ? 0 : place.position);
    }
}
