package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A value expression.
///
/// As in PostgreSQL's grammar, special syntax has no nodes of its own: `EXTRACT`, `TRIM` and `AT TIME ZONE` are
/// [Call]s, `LIKE` is the [Operator] `~~`, and `date '2000-01-01'` is a [Cast].
public sealed interface ValueExpression {
    /// Where an error about this node points: at the operator of an infix form, otherwise at the first token.
    int position();

    /// A number or a string. A minus sign is a separate [Operator], except on the least `int4` and `int8`.
    ///
    /// @param text a string's value, or a number in decimal without underscores
    /// @param ordinal its index among the statement's lexed literals, or [#FIXED]
    record Literal(LiteralKind kind, String text, int ordinal, int position) implements ValueExpression {
        /// The ordinal of a literal whose value is the same in all statements of one shape.
        public static final int FIXED = -1;
    }

    record BooleanLiteral(boolean value, int position) implements ValueExpression {}

    record NullLiteral(int position) implements ValueExpression {}

    /// `$1` has the number 1.
    record Parameter(int number, int position) implements ValueExpression {}

    /// `DEFAULT`, which only INSERT and UPDATE allow.
    record Default(int position) implements ValueExpression {}

    /// A dotted name: a column, or a whole row.
    record Column(List<String> names, int position) implements ValueExpression {}

    /// `*` or `table.*`.
    record Star(List<String> qualifier, int position) implements ValueExpression {}

    /// `(record).field`, or `(record).*` when the field is null.
    record Field(ValueExpression record, @Nullable String field, int position) implements ValueExpression {}

    /// All the consecutive subscripts of one array.
    record Subscripted(ValueExpression array, List<Subscript> subscripts, int position) implements ValueExpression {}

    /// `[upper]`, or the slice `[lower:upper]`, which may omit either bound.
    record Subscript(
            @Nullable ValueExpression lower, @Nullable ValueExpression upper, boolean slice) {}

    /// An infix operator, or a prefix one when there is no left operand. `!=` is spelled `<>`.
    record Operator(QualifiedName name, @Nullable ValueExpression left, ValueExpression right, int position)
            implements ValueExpression {}

    record And(List<ValueExpression> operands, int position) implements ValueExpression {}

    record Or(List<ValueExpression> operands, int position) implements ValueExpression {}

    record Not(ValueExpression operand, int position) implements ValueExpression {}

    /// `operand IS [NOT] NULL`, `TRUE`, `FALSE` or `UNKNOWN`.
    record Is(ValueExpression operand, Test test, boolean negated, int position) implements ValueExpression {
        public enum Test {
            NULL,
            TRUE,
            FALSE,
            UNKNOWN
        }
    }

    record IsDistinct(ValueExpression left, ValueExpression right, boolean negated, int position)
            implements ValueExpression {}

    record Between(
            ValueExpression operand,
            ValueExpression low,
            ValueExpression high,
            boolean negated,
            boolean symmetric,
            int position)
            implements ValueExpression {}

    record InList(ValueExpression operand, List<ValueExpression> items, boolean negated, int position)
            implements ValueExpression {}

    /// `left operator ANY (array)`, or `ALL`.
    record QuantifiedArray(
            QualifiedName operator, ValueExpression left, boolean all, ValueExpression array, int position)
            implements ValueExpression {}

    /// `left operator ANY (query)`, or `ALL`. `IN` is `= ANY`, and `NOT IN` is [Not] around that.
    record QuantifiedQuery(QualifiedName operator, ValueExpression left, boolean all, Query query, int position)
            implements ValueExpression {}

    record Subquery(Subquery.Kind kind, Query query, int position) implements ValueExpression {
        public enum Kind {
            SCALAR,
            EXISTS,
            ARRAY
        }
    }

    record Cast(ValueExpression operand, TypeName type, int position) implements ValueExpression {}

    record Collate(ValueExpression operand, QualifiedName collation, int position) implements ValueExpression {}

    /// CASE.
    ///
    /// @param operand the value that each condition is compared with, in the simple form
    record Case(
            @Nullable ValueExpression operand,
            List<When> branches,
            @Nullable ValueExpression otherwise,
            int position) implements ValueExpression {}

    record When(ValueExpression condition, ValueExpression result, int position) {}

    /// `ARRAY[...]`. An inner `[...]` is another of these.
    record ArrayConstructor(List<ValueExpression> elements, int position) implements ValueExpression {}

    /// `ROW(a, b)` or `(a, b)`.
    record Row(List<ValueExpression> fields, boolean explicit, int position) implements ValueExpression {}

    /// A form that looks like a call but has type rules of its own.
    record Special(Special.Kind kind, List<ValueExpression> arguments, int position) implements ValueExpression {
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
    record ValueKeyword(String keyword, ValueExpression value, int position) implements ValueExpression {
        /// Stands for the whole of WHERE CURRENT OF. The value is the name, which in a routine may be a variable's.
        public static final String CURSOR = "current of";
    }

    /// `name => value`, which occurs only as an argument of a [Call].
    record NamedArgument(String name, ValueExpression value, int position) implements ValueExpression {}

    /// A call of a function, aggregate or window function.
    ///
    /// @param variadic whether the last argument is marked `VARIADIC`
    record Call(
            QualifiedName name,
            List<ValueExpression> arguments,
            boolean variadic,
            Aggregation aggregation,
            @Nullable Window over)
            implements ValueExpression {
        public Call(QualifiedName name, List<ValueExpression> arguments) {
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
            @Nullable ValueExpression filter) {
        public static final Aggregation NONE = new Aggregation(false, false, List.of(), false, null);
    }
}
