package rubus.executor.analysis;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.List;
import java.util.stream.IntStream;
import rubus.catalog.function.Comparison;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;

/// Compares two rows field by field. A single value is a row of one field.
final class RowComparison {
    private final Analysis analysis;
    private final QualifiedName operator;

    RowComparison(Analysis analysis, QualifiedName operator) {
        this.analysis = analysis;
        this.operator = operator;
    }

    static void requireSameWidth(List<Operand> left, List<Operand> right, int position) {
        if (left.size() != right.size()) {
            throw new SqlException(SYNTAX_ERROR, "unequal number of entries in row expressions").at(position);
        }
    }

    Expression of(List<Operand> left, List<Operand> right) {
        requireSameWidth(left, right, operator.position());
        if (left.isEmpty()) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot compare rows of zero length").at(operator.position());
        }
        Comparison comparison = Comparison.ofSymbol(operator.name());
        if (left.size() > 1
                && comparison != null
                && comparison != Comparison.EQUAL
                && comparison != Comparison.NOT_EQUAL) {
            return ordering(left, right, 0);
        }
        List<Expression> fields = IntStream.range(0, left.size())
                .mapToObj(i -> test(operator.name(), left.get(i), right.get(i)))
                .toList();
        if (fields.size() > 1 && comparison == null) {
            throw new SqlException(
                            FEATURE_NOT_SUPPORTED,
                            "could not determine interpretation of row comparison operator " + operator.name())
                    .hint("Row comparison operators must be associated with btree operator families.")
                    .at(operator.position());
        }
        return comparison == Comparison.EQUAL ? Expressions.conjunction(fields) : Nodes.or(fields);
    }

    /// `(a, b) < (c, d)` is `a <= c AND (a < c OR b < d)`, whose first half an index can use.
    private Expression ordering(List<Operand> left, List<Operand> right, int field) {
        if (field == left.size() - 1) {
            return test(operator.name(), left.get(field), right.get(field));
        }
        String strict = operator.name().substring(0, 1);
        return analysis.share(
                left.get(field),
                one -> analysis.share(right.get(field), other -> {
                    Expression decided = test(strict, one, other);
                    Expression possible = test(strict + "=", one, other);
                    // A NULL in this field makes the whole NULL, whatever the later fields say.
                    return new Expression.And(List.of(
                            possible, new Expression.Or(List.of(decided, ordering(left, right, field + 1)))));
                }));
    }

    private Expression test(String symbol, Operand left, Operand right) {
        QualifiedName name = new QualifiedName(operator.database(), operator.schema(), symbol, operator.position());
        Expression test = analysis.resolver.operator(name, left, right);
        if (test.type().type() != Types.BOOL) {
            throw new SqlException(
                            DATATYPE_MISMATCH,
                            "row comparison operator must yield type boolean, not type " + test.type())
                    .at(operator.position());
        }
        return test;
    }
}
