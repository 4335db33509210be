package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A value expression.
///
/// As in PostgreSQL's grammar, special syntax has no nodes of its own: `EXTRACT`, `TRIM` and `AT TIME ZONE` are
/// [Call]s, `LIKE` is the [Operator] `~~`, and `date '2000-01-01'` is a [Cast].
public sealed interface Expression {
    /// Where an error about this node points: at the operator of an infix form, otherwise at the first token.
    int position();

    /// A number or a string. A minus sign is a separate [Operator], except on the least `int4` and `int8`.
    ///
    /// @param text a string's value, or a number in decimal without underscores
    /// @param ordinal its index among the statement's lexed literals, or [#FIXED]
    record Literal(LiteralKind kind, String text, int ordinal, int position) implements Expression {
        /// The ordinal of a literal whose value is the same in all statements of one shape.
        public static final int FIXED = -1;
    }

    record BooleanLiteral(boolean value, int position) implements Expression {}

    record NullLiteral(int position) implements Expression {}

    /// `$1` has the number 1.
    record Parameter(int number, int position) implements Expression {}

    /// `DEFAULT`, which only INSERT and UPDATE allow.
    record Default(int position) implements Expression {}

    /// A dotted name: a column, or a whole row.
    record Column(List<String> names, int position) implements Expression {}

    /// `*` or `table.*`.
    record Star(List<String> qualifier, int position) implements Expression {}

    /// `(record).field`, or `(record).*` when the field is null.
    record Field(Expression record, @Nullable String field, int position) implements Expression {}

    /// All the consecutive subscripts of one array.
    record Subscripted(Expression array, List<Subscript> subscripts, int position) implements Expression {}

    /// `[upper]`, or the slice `[lower:upper]`, which may omit either bound.
    record Subscript(@Nullable Expression lower, @Nullable Expression upper, boolean slice) {}

    /// An infix operator, or a prefix one when there is no left operand. `!=` is spelled `<>`.
    record Operator(QualifiedName name, @Nullable Expression left, Expression right, int position)
            implements Expression {}

    record And(List<Expression> operands, int position) implements Expression {}

    record Or(List<Expression> operands, int position) implements Expression {}

    record Not(Expression operand, int position) implements Expression {}

    /// `operand IS [NOT] NULL`, `TRUE`, `FALSE` or `UNKNOWN`.
    record Is(Expression operand, Test test, boolean negated, int position) implements Expression {
        public enum Test {
            NULL,
            TRUE,
            FALSE,
            UNKNOWN
        }
    }

    record IsDistinct(Expression left, Expression right, boolean negated, int position) implements Expression {}

    record Between(
            Expression operand, Expression low, Expression high, boolean negated, boolean symmetric, int position)
            implements Expression {}

    record InList(Expression operand, List<Expression> items, boolean negated, int position) implements Expression {}

    /// `left operator ANY (array)`, or `ALL`.
    record QuantifiedArray(QualifiedName operator, Expression left, boolean all, Expression array, int position)
            implements Expression {}

    /// `left operator ANY (query)`, or `ALL`. `IN` is `= ANY`, and `NOT IN` is [Not] around that.
    record QuantifiedQuery(QualifiedName operator, Expression left, boolean all, Query query, int position)
            implements Expression {}

    record Subquery(Kind kind, Query query, int position) implements Expression {
        public enum Kind {
            SCALAR,
            EXISTS,
            ARRAY
        }
    }

    record Cast(Expression operand, TypeName type, int position) implements Expression {}

    record Collate(Expression operand, QualifiedName collation, int position) implements Expression {}

    /// @param operand the value that each condition is compared with, in the simple form
    record Case(
            @Nullable Expression operand,
            List<When> branches,
            @Nullable Expression otherwise,
            int position) implements Expression {}

    record When(Expression condition, Expression result) {}

    /// `ARRAY[...]`. An inner `[...]` is another of these.
    record ArrayConstructor(List<Expression> elements, int position) implements Expression {}

    /// `ROW(a, b)` or `(a, b)`.
    record Row(List<Expression> fields, boolean explicit, int position) implements Expression {}

    /// A form that looks like a call but has type rules of its own.
    record Special(Kind kind, List<Expression> arguments, int position) implements Expression {
        public enum Kind {
            COALESCE,
            NULLIF,
            GREATEST,
            LEAST,
            GROUPING
        }
    }

    /// A keyword that stands for a value, such as `CURRENT_DATE`.
    ///
    /// @param keyword names the output column
    /// @param value the call, or cast of a call, that computes it
    record ValueKeyword(String keyword, Expression value, int position) implements Expression {}

    /// `name => value`, which occurs only as an argument of a [Call].
    record NamedArgument(String name, Expression value, int position) implements Expression {}

    /// A call of a function, aggregate or window function.
    ///
    /// @param variadic whether the last argument is marked `VARIADIC`
    record Call(
            QualifiedName name,
            List<Expression> arguments,
            boolean variadic,
            Aggregation aggregation,
            @Nullable Window over)
            implements Expression {
        public Call(QualifiedName name, List<Expression> arguments) {
            this(name, arguments, false, Aggregation.NONE, null);
        }

        @Override
        public int position() {
            return name.position();
        }
    }

    /// The parts of a call that only an aggregate may have.
    ///
    /// @param withinGroup whether `orderBy` was written in `WITHIN GROUP`
    record Aggregation(
            boolean star,
            boolean distinct,
            List<SortKey> orderBy,
            boolean withinGroup,
            @Nullable Expression filter) {
        public static final Aggregation NONE = new Aggregation(false, false, List.of(), false, null);
    }
}
