package rubus.executor.logical;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// A typed computation on one row. Two expressions are equal if they are written alike.
public sealed interface Expression
        permits Variable,
                Expression.Constant,
                Expression.Parameter,
                Expression.Call,
                Expression.Relabel,
                Expression.Condition,
                Expression.Case,
                Expression.Coalesce,
                Expression.Let,
                Expression.Subquery {
    SqlType type();

    /// The value is row 0 of the vector, which nothing changes afterwards.
    record Constant(SqlType type, Vector value) implements Expression {
        public static final Constant TRUE = of(Types.BOOL, 1);
        public static final Constant FALSE = of(Types.BOOL, 0);

        public Constant {
            value.makeConstant();
        }

        public static Constant of(DataType type, long value) {
            LongVector vector = new LongVector();
            vector.set(0, value);
            return new Constant(SqlType.of(type), vector);
        }

        public static Constant nullOf(SqlType type) {
            Vector vector = type.type().newVector();
            vector.setNull(0);
            return new Constant(type, vector);
        }

        public boolean isNull() {
            return value.isNull(0);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Constant that && type.equals(that.type) && Objects.equals(boxed(), that.boxed());
        }

        @Override
        public int hashCode() {
            return Objects.hash(type, boxed());
        }

        private @Nullable Object boxed() {
            if (isNull()) {
                return null;
            }
            return switch (value) {
                case LongVector longs -> longs.get(0);
                case BytesVector bytes -> bytes.get(0);
                case DecimalVector decimals -> decimals.get(0);
            };
        }
    }

    /// A value given at execution, numbered from 0: the client's parameters, then the lifted literals.
    record Parameter(int index, SqlType type) implements Expression {}

    /// A function, operator or cast.
    record Call(Function.Scalar function, List<Expression> arguments, SqlType type) implements Expression {}

    /// The same value under another type, as from `varchar` to `text`.
    record Relabel(Expression operand, SqlType type) implements Expression {}

    /// The boolean forms that are not plain calls.
    sealed interface Condition extends Expression {
        @Override
        default SqlType type() {
            return Constant.TRUE.type();
        }
    }

    record And(List<Expression> operands) implements Condition {}

    record Or(List<Expression> operands) implements Condition {}

    record Not(Expression operand) implements Condition {}

    /// Whether the value itself is NULL, whatever its fields are.
    record IsNull(Expression operand) implements Condition {}

    /// `left operator ANY (array)`, or `ALL`. The elements have the type of the operator's second argument.
    record ArrayComparison(Function.Scalar operator, Expression left, Expression array, boolean all)
            implements Condition {}

    record When(Expression condition, Expression result) {}

    record Case(List<When> branches, Expression otherwise, SqlType type) implements Expression {}

    record Coalesce(List<Expression> operands, SqlType type) implements Expression {}

    /// Evaluates `value` once, for a `body` that mentions it several times.
    record Let(Variable variable, Expression value, Expression body) implements Expression {
        @Override
        public SqlType type() {
            return body.type();
        }
    }

    sealed interface Subquery extends Expression {
        LogicalPlan plan();
    }

    /// The `output` of the plan's only row, NULL if it has none, and an error if it has more.
    record ScalarSubquery(LogicalPlan plan, Variable output) implements Subquery {
        @Override
        public SqlType type() {
            return output.type();
        }
    }

    record Exists(LogicalPlan plan) implements Subquery, Condition {}

    /// Whether `test`, which mentions the plan's variables and those around it, holds for any of the plan's rows.
    /// `ALL` is written as NOT ANY NOT.
    record QuantifiedSubquery(LogicalPlan plan, Expression test) implements Subquery, Condition {}
}
