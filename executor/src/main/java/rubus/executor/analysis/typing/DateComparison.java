package rubus.executor.analysis.typing;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.syntax.tree.QualifiedName;

/// Brings a date and a timestamp that are compared to one type. A cast would fail for a far date, and would hide a
/// column of dates from its index.
final class DateComparison {
    private DateComparison() {}

    /// Operands of one type that compare as these do, or null if this is no comparison of a date with a timestamp.
    static Operand @Nullable [] aligned(QualifiedName operator, Operand[] operands, Coercion coercion) {
        Comparison comparison = Comparison.ofSymbol(operator.name());
        if (comparison == null || operands.length != 2) {
            return null;
        }
        int dateSide = operands[0].dataType() == Types.DATE ? 0 : 1;
        DataType other = operands[1 - dateSide].dataType();
        if (operands[dateSide].dataType() != Types.DATE || (other != Types.TIMESTAMP && other != Types.TIMESTAMPTZ)) {
            return null;
        }
        Intrinsic bound = bound(dateSide == 0 ? comparison : comparison.commuted());
        Operand[] aligned = operands.clone();
        if (bound != null
                && Expressions.variables(coercion.unchanged(operands[1 - dateSide]))
                        .isEmpty()) {
            aligned[1 - dateSide] = convert(operands[1 - dateSide], bound, Types.DATE, coercion);
        } else {
            aligned[dateSide] = convert(operands[dateSide], Intrinsic.START_OF_DAY, other, coercion);
        }
        return aligned;
    }

    /// What makes a date of the timestamp on the right of a comparison, without changing the answer.
    private static @Nullable Intrinsic bound(Comparison comparison) {
        return switch (comparison) {
            case LESS_OR_EQUAL, GREATER -> Intrinsic.FLOOR_DATE;
            case LESS, GREATER_OR_EQUAL -> Intrinsic.CEILING_DATE;
            case EQUAL, NOT_EQUAL -> null;
        };
    }

    private static Operand convert(Operand operand, Intrinsic conversion, DataType type, Coercion coercion) {
        Expression converted = coercion.intrinsic(conversion, List.of(coercion.unchanged(operand)), SqlType.of(type));
        return Operand.of(converted, operand.position());
    }
}
