package rubus.executor.analysis;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.UNDEFINED_COLUMN;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.type.RowField;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.user.CompositeType;
import rubus.executor.analysis.typing.Coercion;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.syntax.tree.Modification;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Works out how to store into a part of a value: an element, a slice, a field or a path into a `jsonb`.
final class Parts {
    /// A part of the values of some type.
    ///
    /// @param type what can be stored there
    /// @param store makes the new whole of the old whole and the new part
    record Part(SqlType type, BinaryOperator<Expression> store) {}

    private final ExpressionAnalyzer expressions;
    private final Coercion coercion;
    private final Modification.Destination destination;

    Parts(ExpressionAnalyzer expressions, Modification.Destination destination) {
        this.expressions = expressions;
        this.coercion = expressions.analysis.coercion;
        this.destination = destination;
    }

    /// The part of a column that the destination names; null for all of it.
    @Nullable
    Part of(SqlType column) {
        String field = destination.field();
        if (destination.subscripts().isEmpty()) {
            return field == null ? null : field(column, field);
        }
        return column.base().type() == Types.JSONB && field == null ? path(column) : elements(column, field);
    }

    private Part path(SqlType whole) {
        List<Expression> steps = new ArrayExpressions(expressions).path(destination.subscripts());
        return new Part(SqlType.of(Types.JSONB), (old, value) -> call(Intrinsic.JSON_ASSIGN, whole, old, value, steps));
    }

    private Part elements(SqlType whole, @Nullable String field) {
        SqlType array = whole.base();
        boolean slice = destination.subscripts().stream().anyMatch(ValueExpression.Subscript::slice);
        SqlType element = new SqlType(ArrayExpressions.elementType(array.type(), 0), array.typmod());
        List<Expression> bounds = new ArrayExpressions(expressions).bounds(destination.subscripts(), slice);
        Intrinsic assignment = slice ? Intrinsic.ASSIGN_SLICE : Intrinsic.ASSIGN_ELEMENT;
        if (field == null) {
            return new Part(slice ? array : element, (old, value) -> call(assignment, whole, old, value, bounds));
        }
        Part inner = field(slice ? array : element, field);
        return new Part(
                inner.type,
                (old, value) -> expressions.analysis.share(Operand.of(old, 0), shared -> {
                    Expression before = coercion.unchanged(coercion.withoutDomain(shared));
                    Expression row =
                            coercion.intrinsic(Intrinsic.SUBSCRIPT, Lists.concat(List.of(before), bounds), element);
                    return call(assignment, whole, before, inner.store.apply(row, value), bounds);
                }));
    }

    private Part field(SqlType whole, String name) {
        String subject = "cannot assign to field \"%s\" of column \"%s\" because "
                .formatted(name, destination.column().name());
        if (!(whole.base().type() instanceof CompositeType composite)) {
            throw new SqlException(
                    DATATYPE_MISMATCH, subject + "its type " + whole.type() + " is not a composite type");
        }
        List<RowField> fields = composite.fields(expressions.analysis.context);
        int index = fields.stream().map(RowField::name).toList().indexOf(name);
        if (index < 0) {
            throw new SqlException(UNDEFINED_COLUMN, subject + "there is no such column in data type " + composite);
        }
        Records records = new Records(expressions);
        return new Part(fields.get(index).type(), (old, value) -> {
            List<Expression> values = IntStream.range(0, fields.size())
                    .mapToObj(i -> i == index ? value : coercion.unchanged(records.field(Operand.of(old, 0), i)))
                    .toList();
            return checked(coercion.intrinsic(Intrinsic.ROW, values, whole.base()), whole);
        });
    }

    private Expression call(
            Intrinsic intrinsic, SqlType whole, Expression old, Expression value, List<Expression> place) {
        Expression before = coercion.unchanged(coercion.withoutDomain(Operand.of(old, 0)));
        return checked(coercion.intrinsic(intrinsic, Lists.concat(List.of(before, value), place), whole.base()), whole);
    }

    /// The new value of a column, tested if the column's type is a domain.
    private Expression checked(Expression value, SqlType whole) {
        return coercion.explicit(Operand.of(value, 0), whole, 0);
    }
}
