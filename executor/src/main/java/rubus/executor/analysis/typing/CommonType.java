package rubus.executor.analysis.typing;

import static rubus.storage.error.SqlState.CANNOT_COERCE;
import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.CastContext;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.Expression;
import rubus.storage.error.SqlException;

/// Finds the one type for values that share a column or a result, as in UNION, CASE, ARRAY and IN.
public final class CommonType {
    private final Coercion coercion;

    public CommonType(Coercion coercion) {
        this.coercion = coercion;
    }

    /// The common type, with the typmod if all operands have the same.
    ///
    /// @param construct names the construct in errors
    public SqlType of(String construct, List<? extends Operand> operands) {
        DataType common = Types.UNKNOWN;
        for (Operand operand : operands) {
            DataType next = merge(common, operand.dataType());
            if (next == null) {
                throw new SqlException(
                                DATATYPE_MISMATCH,
                                construct + " types " + common + " and " + operand.dataType() + " cannot be matched")
                        .at(operand.position());
            }
            common = next;
        }
        SqlType first = operands.getFirst().type();
        common = operands.stream().anyMatch(Operand::isUnknown) ? common.baseType() : common;
        if (common == Types.UNKNOWN) {
            return SqlType.of(Types.TEXT);
        }
        return operands.stream().allMatch(operand -> operand.type().equals(first)) ? first : SqlType.of(common);
    }

    /// The common type if there is one to which all convert; `text` if all are unknown.
    public @Nullable DataType find(List<DataType> types) {
        DataType common = Types.UNKNOWN;
        for (DataType type : types) {
            common = merge(common, type);
            if (common == null) {
                return null;
            }
        }
        DataType found =
                common == Types.UNKNOWN ? Types.TEXT : types.contains(Types.UNKNOWN) ? common.baseType() : common;
        return types.stream().allMatch(type -> converts(type, found)) ? found : null;
    }

    public Expression coerce(String construct, Operand operand, SqlType common) {
        if (!converts(operand.dataType(), common.type())) {
            throw new SqlException(
                            CANNOT_COERCE,
                            construct + " could not convert type " + operand.dataType() + " to " + common.type())
                    .at(operand.position());
        }
        return coercion.implicit(operand, common.type());
    }

    public List<Expression> coerce(String construct, List<? extends Operand> operands, SqlType common) {
        return operands.stream()
                .map(operand -> coerce(construct, operand, common))
                .toList();
    }

    /// The fields of records that are merged, if all that are not NULL agree on their types.
    public static List<Operand.Field> fields(List<? extends Operand> operands) {
        List<Operand.Field> common = List.of();
        for (Operand operand : operands) {
            if (operand.isUnknown()) {
                continue;
            }
            if (operand.fields().isEmpty()
                    || (!common.isEmpty() && !typesOf(common).equals(typesOf(operand.fields())))) {
                return List.of();
            }
            common = common.isEmpty() ? operand.fields() : common;
        }
        return common;
    }

    private static List<?> typesOf(List<Operand.Field> fields) {
        return fields.stream()
                .map(field -> List.of(field.type().type(), typesOf(field.fields())))
                .toList();
    }

    private @Nullable DataType merge(DataType common, DataType next) {
        if (common == Types.UNKNOWN || next == Types.UNKNOWN || next == common) {
            return common == Types.UNKNOWN ? next : common;
        }
        if (common.domainBase() != null || next.domainBase() != null) {
            return merge(common.baseType(), next.baseType());
        }
        if (common.category() != next.category()) {
            return null;
        }
        return !common.isPreferred() && converts(common, next) && !converts(next, common) ? next : common;
    }

    private boolean converts(DataType source, DataType target) {
        return coercion.allows(source, target, CastContext.IMPLICIT);
    }
}
