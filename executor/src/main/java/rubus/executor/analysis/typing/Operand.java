package rubus.executor.analysis.typing;

import java.util.List;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.Expression;
import rubus.executor.syntax.tree.ValueExpression;

/// An analyzed expression that its context has yet to coerce.
public sealed interface Operand {
    SqlType UNKNOWN = SqlType.of(Types.UNKNOWN);

    default SqlType type() {
        return UNKNOWN;
    }

    /// Where the expression begins in the statement's text.
    int position();

    /// The fields, if it is a record whose fields are known.
    default List<Field> fields() {
        return List.of();
    }

    default DataType dataType() {
        return type().type();
    }

    default boolean isUnknown() {
        return dataType() == Types.UNKNOWN;
    }

    static Value of(Expression expression, int position) {
        return new Value(expression, position, List.of());
    }

    record Field(String name, SqlType type, List<Field> fields) {}

    record Value(Expression expression, int position, List<Field> fields) implements Operand {
        @Override
        public SqlType type() {
            return expression.type();
        }
    }

    /// A number or string, whose text is read once its type is known.
    ///
    /// @param liftable whether it may become a parameter, so that the plan serves other values too
    record Literal(ValueExpression.Literal literal, boolean liftable) implements Operand {
        @Override
        public SqlType type() {
            return switch (literal.kind()) {
                case INT4 -> SqlType.of(Types.INT4);
                case INT8 -> SqlType.of(Types.INT8);
                case NUMERIC -> SqlType.of(Types.NUMERIC);
                case STRING -> UNKNOWN;
                case BIT_STRING -> SqlType.of(Types.BIT);
            };
        }

        @Override
        public int position() {
            return literal.position();
        }
    }

    record Null(int position) implements Operand {}

    /// A client's parameter, counted from 0, whose type was neither declared nor inferred so far.
    record Untyped(int index, int position) implements Operand {}
}
