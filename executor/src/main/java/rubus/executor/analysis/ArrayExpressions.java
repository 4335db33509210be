package rubus.executor.analysis;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.INDETERMINATE_DATATYPE;
import static rubus.storage.error.SqlState.PROGRAM_LIMIT_EXCEEDED;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.CastContext;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Coercion;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Analyzes array constructors and subscripts.
final class ArrayExpressions {
    private static final int MAX_DIMENSIONS = 6;

    private final ExpressionAnalyzer expressions;
    private final Analysis analysis;
    private final Coercion coercion;

    ArrayExpressions(ExpressionAnalyzer expressions) {
        this.expressions = expressions;
        this.analysis = expressions.analysis;
        this.coercion = analysis.coercion;
    }

    static DataType elementType(DataType array, int position) {
        DataType element = array.baseType().elementType();
        if (element == null) {
            throw new SqlException(
                            DATATYPE_MISMATCH,
                            "cannot subscript type " + array + " because it does not support subscripting")
                    .at(position);
        }
        return element;
    }

    /// @param castTo the element type of a cast around the constructor, which then applies to each element
    Operand construct(ValueExpression.ArrayConstructor array, @Nullable DataType castTo) {
        List<Operand> operands = array.elements().stream()
                .map(element -> element instanceof ValueExpression.ArrayConstructor inner
                        ? construct(inner, castTo)
                        : expressions.analyze(element))
                .toList();
        boolean nested = operands.stream().anyMatch(operand -> isPlainArray(operand.dataType()));
        SqlType common;
        List<Expression> elements;
        if (castTo != null) {
            common = SqlType.of(nested ? Types.arrayOf(castTo) : castTo);
            elements = operands.stream()
                    .map(operand -> coercion.explicit(operand, common, operand.position()))
                    .toList();
        } else if (operands.isEmpty()) {
            throw new SqlException(INDETERMINATE_DATATYPE, "cannot determine type of empty array")
                    .hint("Explicitly cast to the desired type, for example ARRAY[]::integer[].")
                    .at(array.position());
        } else {
            common = analysis.commonType.of("ARRAY", operands);
            elements = analysis.commonType.coerce("ARRAY", operands, common);
        }
        SqlType type = nested ? common : new SqlType(Types.arrayOf(common.type()), common.typmod());
        return Operand.of(coercion.intrinsic(Intrinsic.ARRAY, elements, type), array.position());
    }

    Operand subscripted(ValueExpression.Subscripted element) {
        Operand array = coercion.withoutDomain(expressions.analyze(element.array()));
        if (array.dataType() == Types.JSONB) {
            List<Expression> arguments = Lists.concat(List.of(coercion.unchanged(array)), path(element.subscripts()));
            return Operand.of(coercion.intrinsic(Intrinsic.JSON_SUBSCRIPT, arguments, array.type()), array.position());
        }
        if (array.dataType() == Types.NAME
                && element.subscripts().size() == 1
                && !element.subscripts().getFirst().slice()) {
            List<Expression> arguments =
                    Lists.concat(List.of(coercion.unchanged(array)), bounds(element.subscripts(), false));
            return Operand.of(
                    coercion.intrinsic(Intrinsic.NAME_SUBSCRIPT, arguments, SqlType.of(Types.CHAR)), array.position());
        }
        DataType elementType = elementType(array.dataType(), array.position());
        boolean slice = element.subscripts().stream().anyMatch(ValueExpression.Subscript::slice);
        List<Expression> arguments = new ArrayList<>(List.of(coercion.unchanged(array)));
        arguments.addAll(bounds(element.subscripts(), slice));
        SqlType type = new SqlType(
                slice ? Types.arrayOf(elementType) : elementType, array.type().typmod());
        return Operand.of(
                coercion.intrinsic(slice ? Intrinsic.SLICE : Intrinsic.SUBSCRIPT, List.copyOf(arguments), type),
                array.position());
    }

    /// The subscripts of a `jsonb`, each an integer or a text.
    List<Expression> path(List<ValueExpression.Subscript> subscripts) {
        List<Expression> steps = new ArrayList<>();
        for (ValueExpression.Subscript subscript : subscripts) {
            ValueExpression written = subscript.upper() != null ? subscript.upper() : subscript.lower();
            if (subscript.slice() || written == null) {
                throw new SqlException(DATATYPE_MISMATCH, "jsonb subscript does not support slices")
                        .at(written == null ? 0 : ExpressionAnalyzer.start(written));
            }
            Operand step = expressions.analyze(written);
            DataType type = Stream.of(Types.TEXT, Types.INT4)
                    .filter(each -> coercion.allows(step.dataType(), each, CastContext.IMPLICIT))
                    .findFirst()
                    .orElseThrow(() -> new SqlException(
                                    DATATYPE_MISMATCH, "subscript type " + step.dataType() + " is not supported")
                            .hint("jsonb subscript must be coercible to either integer or text.")
                            .at(step.position()));
            steps.add(coercion.implicit(step, type));
        }
        return steps;
    }

    /// One bound for each subscript, or two if they select a slice.
    List<Expression> bounds(List<ValueExpression.Subscript> subscripts, boolean slice) {
        if (subscripts.size() > MAX_DIMENSIONS) {
            throw new SqlException(
                    PROGRAM_LIMIT_EXCEEDED,
                    "number of array dimensions (%d) exceeds the maximum allowed (%d)"
                            .formatted(subscripts.size(), MAX_DIMENSIONS));
        }
        List<Expression> bounds = new ArrayList<>();
        for (ValueExpression.Subscript subscript : subscripts) {
            if (slice) {
                bounds.add(bound(subscript.lower(), subscript.slice() ? Integer.MIN_VALUE : 1));
            }
            bounds.add(bound(subscript.upper(), Integer.MAX_VALUE));
        }
        return bounds;
    }

    private Expression bound(@Nullable ValueExpression bound, int omitted) {
        if (bound == null) {
            return Expression.Constant.of(Types.INT4, omitted);
        }
        return coercion.assigned(
                expressions.analyze(bound),
                SqlType.of(Types.INT4),
                () -> new SqlException(DATATYPE_MISMATCH, "array subscript must have type integer"));
    }

    /// `int2vector` and `oidvector` have elements too, but are themselves elements of an array.
    private static boolean isPlainArray(DataType type) {
        return type.elementType() != null && type.arrayType() == null;
    }
}
