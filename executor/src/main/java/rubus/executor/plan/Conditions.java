package rubus.executor.plan;

import static rubus.executor.logical.Expressions.conjuncts;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.KeyMatch;
import rubus.catalog.type.DataType;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expression.And;
import rubus.executor.logical.Expression.Call;
import rubus.executor.logical.Expression.IsNull;
import rubus.executor.logical.Expression.Not;
import rubus.executor.logical.Expression.Or;
import rubus.executor.logical.Expression.Relabel;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Variable;
import rubus.storage.value.KeyForm;

/// What can be told about a condition from its form.
final class Conditions {
    private Conditions() {}

    /// The conjuncts, with those that every arm of an OR shares brought out of it, where a join or index can use them.
    static List<Expression> factored(Expression condition) {
        List<Expression> result = new ArrayList<>();
        for (Expression conjunct : conjuncts(condition)) {
            if (conjunct instanceof Or(List<Expression> arms) && !Expressions.isVolatile(conjunct)) {
                addFactored(arms, result);
            } else {
                result.add(conjunct);
            }
        }
        return result;
    }

    /// The alternatives of a condition, however its ORs are nested.
    static List<Expression> arms(Expression condition) {
        return condition instanceof Or(List<Expression> operands)
                ? operands.stream().flatMap(operand -> arms(operand).stream()).toList()
                : List.of(condition);
    }

    /// Whether the condition cannot be true while all of the `nullable` variables are NULL.
    static boolean rejectsNulls(Expression condition, Predicate<Variable> nullable) {
        return switch (condition) {
            case And and -> and.operands().stream().anyMatch(operand -> rejectsNulls(operand, nullable));
            case Or or -> or.operands().stream().allMatch(operand -> rejectsNulls(operand, nullable));
            case Not(IsNull(Expression operand)) -> isNull(operand, nullable);
            default -> isNull(condition, nullable);
        };
    }

    /// The condition as an equality between the two sides of a join, if a hash table can find its matches.
    static Operation.@Nullable JoinKey joinKey(
            Expression condition, Predicate<Variable> outer, Predicate<Variable> inner) {
        if (!(condition instanceof Call call)
                || call.function().comparison() != Comparison.EQUAL
                || call.function().keyMatch() == KeyMatch.NONE
                || Expressions.isVolatile(call)) {
            return null;
        }
        for (int side = 0; side < 2; side++) {
            Expression first = call.arguments().get(side);
            Expression second = call.arguments().get(1 - side);
            if (needsOnly(first, outer, inner) && needsOnly(second, inner, outer)) {
                return new Operation.JoinKey(first, second, condition);
            }
        }
        return null;
    }

    /// Whether rows that match by key need not be tested with the comparison itself.
    static boolean isDecidedByKeys(Expression comparison) {
        return comparison instanceof Call call && call.function().keyMatch() == KeyMatch.EXACT;
    }

    /// The table column whose key the expression has, if any.
    static Variable.@Nullable Column column(Expression expression) {
        return withoutRelabeling(expression) instanceof Variable.Column column ? column : null;
    }

    /// The expression less any changes of type that leave its key as it is.
    static Expression withoutRelabeling(Expression expression) {
        return expression instanceof Relabel relabel && keepsKey(relabel)
                ? withoutRelabeling(relabel.operand())
                : expression;
    }

    /// What each OR among the conditions requires of one side of a join whichever of its arms holds.
    static List<Expression> impliedFor(List<Expression> conditions, Predicate<Expression> onThatSide) {
        List<Expression> implied = new ArrayList<>();
        for (Expression condition : conditions) {
            if (condition instanceof Or(List<Expression> arms)) {
                List<Expression> parts = arms.stream()
                        .map(arm -> Expressions.conjunction(conjuncts(arm).stream()
                                .filter(onThatSide
                                        .and(Expressions::cannotFail)
                                        .and(part -> !Expressions.isVolatile(part)))
                                .toList()))
                        .toList();
                if (!parts.contains(Expression.Constant.TRUE)) {
                    addFactored(parts, implied);
                }
            }
        }
        return implied;
    }

    /// Whether a value has the same key under both types.
    static boolean keepsKey(Relabel relabel) {
        DataType from = relabel.operand().type().type();
        DataType to = relabel.type().type();
        return to.equals(from) || (to.keyForm() != KeyForm.OPAQUE && to.keyForm() == from.keyForm());
    }

    private static boolean needsOnly(Expression expression, Predicate<Variable> side, Predicate<Variable> otherSide) {
        Set<Variable> variables = Expressions.variables(expression);
        return variables.stream().anyMatch(side) && variables.stream().noneMatch(otherSide);
    }

    private static void addFactored(List<Expression> arms, List<Expression> result) {
        Set<Expression> shared = new LinkedHashSet<>(conjuncts(arms.getFirst()));
        arms.forEach(arm -> shared.retainAll(conjuncts(arm)));
        result.addAll(shared);
        List<Expression> rest = arms.stream()
                .map(arm -> Expressions.conjunction(conjuncts(arm).stream()
                        .filter(conjunct -> !shared.contains(conjunct))
                        .toList()))
                .toList();
        if (!rest.contains(Expression.Constant.TRUE)) {
            result.add(new Or(rest));
        }
    }

    private static boolean isNull(Expression expression, Predicate<Variable> nullable) {
        return switch (expression) {
            case Variable variable -> nullable.test(variable);
            case Relabel relabel -> isNull(relabel.operand(), nullable);
            case Not not -> isNull(not.operand(), nullable);
            case Call call ->
                call.function().isStrict()
                        && call.arguments().stream().anyMatch(argument -> isNull(argument, nullable));
            default -> false;
        };
    }
}
