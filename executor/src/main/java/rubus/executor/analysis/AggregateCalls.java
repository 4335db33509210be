package rubus.executor.analysis;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.GROUPING_ERROR;
import static rubus.storage.error.SqlState.INVALID_COLUMN_REFERENCE;
import static rubus.storage.error.SqlState.TOO_MANY_ARGUMENTS;
import static rubus.storage.error.SqlState.UNDEFINED_FUNCTION;
import static rubus.storage.error.SqlState.WINDOWING_ERROR;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import rubus.catalog.function.Function;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.analysis.typing.Resolver;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.SortKey;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.executor.syntax.tree.Window;
import rubus.storage.error.SqlException;

/// Analyzes one call of an aggregate, a window function or GROUPING. It is made before the arguments are analyzed.
final class AggregateCalls {
    private static final int MAX_GROUPING_ARGUMENTS = 31;

    private final ExpressionAnalyzer expressions;
    private final Analysis analysis;
    private final Scope scope;

    /// Where the mentions and the other calls within this call begin.
    private final int mentionMark;
    private final int setMark;
    private final int windowMark;

    AggregateCalls(ExpressionAnalyzer expressions) {
        this.expressions = expressions;
        this.analysis = expressions.analysis;
        this.scope = expressions.scope;
        this.mentionMark = analysis.mentions.size();
        this.setMark = scope.level().setCalls.mark();
        this.windowMark = scope.level().windowCalls.mark();
    }

    Variable call(ValueExpression.Call call, Resolver.Invocation invocation) {
        ValueExpression.Aggregation parts = call.aggregation();
        if (invocation.function() instanceof Function.Aggregate function) {
            if (function.form() != Function.Aggregate.Form.PLAIN) {
                throw wrongKind("WITHIN GROUP is required for ordered-set aggregate " + call.name(), call);
            }
            if (call.arguments().isEmpty() && !parts.star()) {
                throw wrongKind(call.name() + "(*) must be used to call a parameterless aggregate function", call);
            }
        }
        if (call.over() != null) {
            return window(call, call.over(), invocation);
        }
        if (invocation.function() instanceof Function.Window) {
            throw wrongKind("window function " + call.name() + " requires an OVER clause", call);
        }
        List<LogicalPlan.SortKey> order = parts.orderBy().stream()
                .map(key -> sortKey(key, parts.distinct(), invocation.arguments()))
                .toList();
        for (int i = 0; parts.distinct() && i < call.arguments().size(); i++) {
            SortKeys.requireEquality(
                    invocation.arguments().get(i).type(),
                    ExpressionAnalyzer.start(call.arguments().get(i)));
        }
        return aggregate(call, invocation, order, List.of(), List.of());
    }

    /// An ordered-set or hypothetical-set aggregate, with its direct arguments.
    Variable withinGroup(ValueExpression.Call call, List<Resolver.Argument> direct) {
        List<Analysis.Mention> directMentions = List.copyOf(analysis.mentionsSince(mentionMark));
        List<SortKey> keys = call.aggregation().orderBy();
        List<Resolver.Argument> all = new ArrayList<>(direct);
        keys.forEach(key -> all.add(new Resolver.Argument("", expressions.analyze(key.expression()))));
        Resolver.Invocation invocation = analysis.resolver.function(call.name(), all);
        Function.Aggregate.Form form = orderedSetForm(call, invocation.function());
        boolean hypothetical = form == Function.Aggregate.Form.HYPOTHETICAL_SET;
        if (keys.size() != (hypothetical ? direct.size() : 1)) {
            throw new SqlException(
                            UNDEFINED_FUNCTION,
                            all.stream()
                                    .map(argument -> argument.value().dataType().toString())
                                    .collect(Collectors.joining(
                                            ", ", "function " + call.name() + "(", ") does not exist")))
                    .at(call.position());
        }
        List<Expression> arguments = new ArrayList<>(invocation.arguments());
        for (int i = 0; i < keys.size(); i++) {
            int key = direct.size() + i;
            if (hypothetical) {
                List<Operand> pair = List.of(all.get(key).value(), all.get(i).value());
                List<Expression> alike =
                        analysis.commonType.coerce("WITHIN GROUP", pair, analysis.commonType.of("WITHIN GROUP", pair));
                arguments.set(key, alike.getFirst());
                arguments.set(i, alike.getLast());
            }
            LogicalPlan.SortKey direction = SortKeys.of(keys.get(i), arguments.get(key));
            arguments.add(direction.descending() ? Expression.Constant.TRUE : Expression.Constant.FALSE);
            arguments.add(direction.nullsFirst() ? Expression.Constant.TRUE : Expression.Constant.FALSE);
        }
        return aggregate(
                call,
                new Resolver.Invocation(invocation.function(), List.copyOf(arguments), invocation.result()),
                List.of(),
                arguments.subList(0, direct.size()),
                directMentions);
    }

    Variable grouping(List<Operand> operands, int position) {
        if (operands.size() > MAX_GROUPING_ARGUMENTS) {
            throw new SqlException(
                            TOO_MANY_ARGUMENTS,
                            "GROUPING must have fewer than " + (MAX_GROUPING_ARGUMENTS + 1) + " arguments")
                    .at(position);
        }
        QueryLevel owner = owner("grouping operations", position);
        Variable result = owner.groupings.computeIfAbsent(
                operands.stream().map(analysis.coercion::resolved).toList(),
                _ -> new Variable.Computed("grouping", SqlType.of(Types.INT4)));
        return mentioned(result, owner, position);
    }

    private static Function.Aggregate.Form orderedSetForm(ValueExpression.Call call, Function function) {
        if (function instanceof Function.Window) {
            throw wrongKind("window function " + call.name() + " cannot have WITHIN GROUP", call);
        }
        if (!(function instanceof Function.Aggregate)) {
            CallAnalyzer.requirePlain(call);
        }
        Function.Aggregate.Form form = ((Function.Aggregate) function).form();
        if (form == Function.Aggregate.Form.PLAIN) {
            throw wrongKind(call.name() + " is not an ordered-set aggregate, so it cannot have WITHIN GROUP", call);
        }
        if (call.over() != null) {
            throw unsupported("OVER is not supported for ordered-set aggregate " + call.name(), call);
        }
        return form;
    }

    private Variable window(ValueExpression.Call call, Window over, Resolver.Invocation invocation) {
        ValueExpression.Aggregation parts = call.aggregation();
        if (parts.distinct() || !parts.orderBy().isEmpty()) {
            throw unsupported(
                    (parts.distinct() ? "DISTINCT" : "aggregate ORDER BY") + " is not implemented for window functions",
                    call);
        }
        if (parts.filter() != null && invocation.function() instanceof Function.Window) {
            throw unsupported("FILTER is not implemented for non-aggregate window functions", call);
        }
        Expression filter = filter(call);
        QueryLevel level = scope.level();
        level.setCalls.forbidSince(setMark, "window function calls cannot contain set-returning function calls");
        level.windowCalls.forbidSince(windowMark, WINDOWING_ERROR, "window function calls cannot be nested");
        if (!scope.clause().allows(Clause.Allowed.WINDOWS)) {
            throw new SqlException(WINDOWING_ERROR, "window functions are not allowed in " + scope.clause())
                    .at(call.position());
        }
        return level.windowCalls.add(invocation, filter, over, scope.clause(), call.position());
    }

    private Variable aggregate(
            ValueExpression.Call call,
            Resolver.Invocation invocation,
            List<LogicalPlan.SortKey> order,
            List<Expression> direct,
            List<Analysis.Mention> directMentions) {
        Expression filter = filter(call);
        scope.level()
                .setCalls
                .forbidSince(setMark, "aggregate function calls cannot contain set-returning function calls");
        scope.level()
                .windowCalls
                .forbidSince(
                        windowMark, GROUPING_ERROR, "aggregate function calls cannot contain window function calls");
        QueryLevel owner = owner("aggregate functions", call.position());
        owner.directArguments.addAll(direct);
        analysis.mentions.addAll(directMentions);
        return mentioned(
                owner.aggregate(
                        invocation,
                        (Function.Aggregate) invocation.function(),
                        call.aggregation().distinct(),
                        order,
                        filter,
                        scope.clause()),
                owner,
                call.position());
    }

    private Variable mentioned(Variable result, QueryLevel owner, int position) {
        analysis.mentions.add(new Analysis.Mention(result, owner, null, owner != scope.level(), position));
        return result;
    }

    private Expression filter(ValueExpression.Call call) {
        return analysis.expressions(scope.in(Clause.FILTER))
                .condition("FILTER", call.aggregation().filter());
    }

    private static SqlException wrongKind(String message, ValueExpression.Call call) {
        return new SqlException(WRONG_OBJECT_TYPE, message).at(call.position());
    }

    private static SqlException unsupported(String message, ValueExpression.Call call) {
        return new SqlException(FEATURE_NOT_SUPPORTED, message).at(call.position());
    }

    private LogicalPlan.SortKey sortKey(SortKey key, boolean distinct, List<Expression> arguments) {
        Operand operand = expressions.analyze(key.expression());
        Expression value = analysis.coercion.resolved(operand);
        if (distinct
                && arguments.stream()
                        .noneMatch(argument -> argument.equals(value)
                                || (argument instanceof Expression.Relabel relabel
                                        && relabel.operand().equals(value)))) {
            throw new SqlException(
                            INVALID_COLUMN_REFERENCE,
                            "in an aggregate with DISTINCT, ORDER BY expressions must appear in argument list")
                    .at(operand.position());
        }
        return SortKeys.of(key, value);
    }

    /// An aggregate belongs to the innermost query whose columns it mentions, and to its own if it mentions none.
    private QueryLevel owner(String what, int position) {
        List<Analysis.Mention> within = analysis.mentionsSince(mentionMark);
        Scope owner = scope.outwards().stream()
                .filter(level -> within.stream().anyMatch(mention -> mention.level() == level.level()))
                .findFirst()
                .orElse(scope);
        for (Analysis.Mention mention : within) {
            if (mention.level() == owner.level() && mention.column() == null) {
                throw new SqlException(GROUPING_ERROR, "aggregate function calls cannot be nested")
                        .at(mention.position());
            }
        }
        if (!owner.clause().allows(Clause.Allowed.AGGREGATES)) {
            throw new SqlException(GROUPING_ERROR, what + " are not allowed in " + owner.clause()).at(position);
        }
        within.removeIf(mention -> mention.level() == owner.level());
        return owner.level();
    }
}
