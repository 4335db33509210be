package rubus.executor.logical;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import rubus.catalog.function.Function;
import rubus.catalog.function.Volatility;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.user.CompositeType;
import rubus.executor.logical.Expression.And;
import rubus.executor.logical.Expression.ArrayComparison;
import rubus.executor.logical.Expression.Call;
import rubus.executor.logical.Expression.Case;
import rubus.executor.logical.Expression.Coalesce;
import rubus.executor.logical.Expression.Constant;
import rubus.executor.logical.Expression.Exists;
import rubus.executor.logical.Expression.IsNull;
import rubus.executor.logical.Expression.Let;
import rubus.executor.logical.Expression.Not;
import rubus.executor.logical.Expression.Or;
import rubus.executor.logical.Expression.Parameter;
import rubus.executor.logical.Expression.QuantifiedSubquery;
import rubus.executor.logical.Expression.Relabel;
import rubus.executor.logical.Expression.ScalarSubquery;
import rubus.executor.logical.Expression.Subquery;
import rubus.executor.logical.Expression.When;

/// Walks and rebuilds expressions.
public final class Expressions {
    private static final Set<String> PATTERN_OPERATORS = Set.of("~~", "!~~", "~~*", "!~~*");

    private Expressions() {}

    /// The direct operands. A subquery's plan is not among them.
    public static List<Expression> children(Expression expression) {
        return switch (expression) {
            case Variable _, Constant _, Parameter _, ScalarSubquery _, Exists _ -> List.of();
            case Call call -> call.arguments();
            case Relabel relabel -> List.of(relabel.operand());
            case And and -> and.operands();
            case Or or -> or.operands();
            case Not not -> List.of(not.operand());
            case IsNull test -> List.of(test.operand());
            case ArrayComparison comparison -> List.of(comparison.left(), comparison.array());
            case Case(List<When> branches, Expression otherwise, var _) ->
                Stream.concat(
                                branches.stream().flatMap(when -> Stream.of(when.condition(), when.result())),
                                Stream.of(otherwise))
                        .toList();
            case Coalesce coalesce -> coalesce.operands();
            case Let let -> List.of(let.value(), let.body());
            case QuantifiedSubquery subquery -> List.of(subquery.test());
        };
    }

    /// The expression with `change` applied to each of its [#children].
    public static Expression mapChildren(Expression expression, UnaryOperator<Expression> change) {
        return switch (expression) {
            case Variable _, Constant _, Parameter _, ScalarSubquery _, Exists _ -> expression;
            case Call call -> new Call(call.function(), map(call.arguments(), change), call.type());
            case Relabel relabel -> new Relabel(change.apply(relabel.operand()), relabel.type());
            case And and -> new And(map(and.operands(), change));
            case Or or -> new Or(map(or.operands(), change));
            case Not not -> new Not(change.apply(not.operand()));
            case IsNull test -> new IsNull(change.apply(test.operand()));
            case ArrayComparison(Function.Scalar operator, Expression left, Expression array, boolean all) ->
                new ArrayComparison(operator, change.apply(left), change.apply(array), all);
            case Case(List<When> branches, Expression otherwise, SqlType type) ->
                new Case(
                        branches.stream()
                                .map(when -> new When(change.apply(when.condition()), change.apply(when.result())))
                                .toList(),
                        change.apply(otherwise),
                        type);
            case Coalesce coalesce -> new Coalesce(map(coalesce.operands(), change), coalesce.type());
            case Let let -> new Let(let.variable(), change.apply(let.value()), change.apply(let.body()));
            case QuantifiedSubquery subquery -> new QuantifiedSubquery(subquery.plan(), change.apply(subquery.test()));
        };
    }

    /// Replaces variables, except inside the plans of subqueries.
    public static Expression substitute(Expression expression, Map<Variable, ? extends Expression> replacements) {
        if (expression instanceof Variable variable) {
            Expression replacement = replacements.get(variable);
            return replacement != null ? replacement : variable;
        }
        return mapChildren(expression, child -> substitute(child, replacements));
    }

    /// Whether `test` holds for the expression or any part of it, outside the plans of subqueries.
    public static boolean contains(Expression expression, Predicate<Expression> test) {
        if (test.test(expression)) {
            return true;
        }
        for (Expression child : children(expression)) {
            if (contains(child, test)) {
                return true;
            }
        }
        return false;
    }

    public static boolean hasSubquery(Expression expression) {
        return contains(expression, Subquery.class::isInstance);
    }

    /// Whether it calls a function that a user has written, outside the plans of subqueries. Such a function may read
    /// and write tables, and runs only on the session's thread.
    public static boolean callsRoutine(Expression expression) {
        return contains(
                expression,
                part -> part instanceof Call call
                        && (call.function().routine() != null
                                || mayHoldDomain(call.type().type())));
    }

    /// Whatever makes a value of such a type runs the domain's constraints, which may call routines.
    private static boolean mayHoldDomain(DataType type) {
        DataType element = Objects.requireNonNullElse(type.elementType(), type);
        return element.domainBase() != null || element instanceof CompositeType;
    }

    /// Whether two evaluations on the same row may differ, or have side effects.
    public static boolean isVolatile(Expression expression) {
        return contains(expression, part -> switch (part) {
            case Call call -> call.function().volatility() == Volatility.VOLATILE;
            case Subquery subquery -> Plans.isVolatile(subquery.plan());
            default -> false;
        });
    }

    /// The variables that the expression needs from outside, those of its subqueries included.
    public static Set<Variable> variables(Expression expression) {
        Set<Variable> variables = new LinkedHashSet<>();
        addVariables(expression, variables);
        return variables;
    }

    public static void addVariables(Expression expression, Set<Variable> variables) {
        switch (expression) {
            case Variable variable -> variables.add(variable);
            case Let let -> {
                addVariables(let.value(), variables);
                addVariables(let.body(), variables);
                variables.remove(let.variable());
            }
            case Subquery subquery -> {
                variables.addAll(Plans.outerVariables(subquery.plan()));
                for (Expression test : children(subquery)) {
                    variables(test).stream()
                            .filter(variable -> !Plans.defines(subquery.plan(), variable))
                            .forEach(variables::add);
                }
            }
            default -> children(expression).forEach(child -> addVariables(child, variables));
        }
    }

    /// The conditions that must all hold for this one to.
    public static List<Expression> conjuncts(Expression condition) {
        if (condition instanceof And and) {
            return and.operands().stream()
                    .flatMap(operand -> conjuncts(operand).stream())
                    .toList();
        }
        return condition.equals(Constant.TRUE) ? List.of() : List.of(condition);
    }

    public static Expression conjunction(List<Expression> conjuncts) {
        return switch (conjuncts.size()) {
            case 0 -> Constant.TRUE;
            case 1 -> conjuncts.getFirst();
            default -> new And(List.copyOf(conjuncts));
        };
    }

    private static List<Expression> map(List<Expression> expressions, UnaryOperator<Expression> change) {
        return expressions.stream().map(change).toList();
    }

    /// Whether the expression's value depends on its variables alone.
    public static boolean isImmutable(Expression expression) {
        return !contains(
                expression,
                part -> part instanceof Subquery
                        || (part instanceof Call call && call.function().volatility() != Volatility.IMMUTABLE));
    }

    /// Whether the expression only compares and combines its inputs, so that no row's values can make it fail.
    public static boolean cannotFail(Expression expression) {
        return !contains(expression, part -> switch (part) {
            case Call call -> !variables(call).isEmpty() && !isHarmless(call.function());
            case ArrayComparison comparison -> !isHarmless(comparison.operator());
            case Subquery _ -> true;
            default -> false;
        });
    }

    private static boolean isHarmless(Function.Scalar function) {
        return function.volatility() == Volatility.IMMUTABLE
                && (function.comparison() != null || PATTERN_OPERATORS.contains(function.operator()))
                && !callsRoutine(new Call(function, List.of(), Constant.TRUE.type()));
    }
}
