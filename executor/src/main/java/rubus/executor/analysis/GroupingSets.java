package rubus.executor.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import rubus.catalog.function.Function;
import rubus.catalog.function.Signature;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.analysis.typing.Resolver;
import rubus.executor.logical.CommonTable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.AggregateCall;
import rubus.executor.logical.LogicalPlan.Assignment;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.QualifiedName;

/// Lowers grouping sets to a union of plain aggregations over one shared input.
///
/// If every aggregate can be computed from partial results, that input is grouped by all keys first, so the table is
/// aggregated just once.
final class GroupingSets {
    /// One aggregate call of the query.
    ///
    /// @param inputs what it needs of each shared row
    /// @param result makes its result from those columns, adding the calls that this takes to a list
    private record Recipe(
            List<Expression> inputs, BiFunction<List<Expression>, List<AggregateCall>, Expression> result) {}

    private static final Set<String> REPEATABLE =
            Set.of("sum", "min", "max", "bool_and", "bool_or", "every", "bit_and", "bit_or", "bit_xor");

    private final Analysis analysis;
    private final LogicalPlan.Aggregate finest;
    private final GroupBy groupBy;
    private final Map<List<Expression>, Variable> groupings;
    private final CommonTable table = new CommonTable("grouping_sets", null);

    GroupingSets(
            Analysis analysis,
            LogicalPlan.Aggregate finest,
            GroupBy groupBy,
            Map<List<Expression>, Variable> groupings) {
        this.analysis = analysis;
        this.finest = finest;
        this.groupBy = groupBy;
        this.groupings = groupings;
    }

    LogicalPlan plan() {
        boolean twoLevels = !finest.keys().isEmpty() && finest.calls().stream().allMatch(GroupingSets::isDecomposable);
        List<AggregateCall> partials = new ArrayList<>();
        List<Recipe> recipes = finest.calls().stream()
                .map(call -> twoLevels ? fromPartials(call, partials) : fromRows(call))
                .toList();
        List<Assignment> keys = finest.keys().stream()
                .map(key -> new Assignment(copy(key.variable()), key.value()))
                .toList();
        Projector projector = new Projector(
                twoLevels ? new LogicalPlan.Aggregate(finest.input(), keys, List.copyOf(partials)) : finest.input());
        List<Variable> columns = new ArrayList<>();
        keys.forEach(key ->
                columns.add(projector.variable(key.variable().name(), twoLevels ? key.variable() : key.value())));
        recipes.forEach(recipe -> recipe.inputs.forEach(input -> columns.add(projector.variable("argument", input))));
        LogicalPlan shared = projector.plan();
        List<Variable> correlation = List.copyOf(Plans.outerVariables(shared));

        List<Variable> outputs = new ArrayList<>();
        finest.keys().forEach(key -> outputs.add(key.variable()));
        finest.calls().forEach(call -> outputs.add(call.output()));
        outputs.addAll(groupings.values());
        List<LogicalPlan.Branch> branches = groupBy.sets().stream()
                .map(set -> branch(
                        set,
                        new LogicalPlan.CommonScan(
                                table,
                                "",
                                columns.stream().map(GroupingSets::copy).toList(),
                                correlation,
                                false),
                        recipes))
                .toList();
        return new LogicalPlan.With(
                new LogicalPlan.UnionAll(branches, List.copyOf(outputs)),
                table,
                new LogicalPlan.Branch(shared, List.copyOf(columns)));
    }

    private LogicalPlan.Branch branch(Set<Expression> set, LogicalPlan.CommonScan rows, List<Recipe> recipes) {
        Iterator<Variable> columns = rows.outputs().iterator();
        List<Assignment> keys = new ArrayList<>();
        List<Expression> results = new ArrayList<>();
        for (Assignment key : finest.keys()) {
            Variable column = columns.next();
            // A key that is in no set depends on a primary key that is in all.
            if (set.contains(key.value()) || !groupBy.keys().contains(key.value())) {
                keys.add(new Assignment(copy(column), column));
                results.add(keys.getLast().variable());
            } else {
                results.add(Expression.Constant.nullOf(column.type()));
            }
        }
        List<AggregateCall> calls = new ArrayList<>();
        for (Recipe recipe : recipes) {
            results.add(recipe.result.apply(
                    recipe.inputs.stream().<Expression>map(_ -> columns.next()).toList(), calls));
        }
        for (List<Expression> arguments : groupings.keySet()) {
            long absent = 0;
            for (Expression argument : arguments) {
                absent = 2 * absent + (set.contains(argument) ? 0 : 1);
            }
            results.add(Expression.Constant.of(Types.INT4, absent));
        }
        Projector projector = new Projector(new LogicalPlan.Aggregate(rows, List.copyOf(keys), List.copyOf(calls)));
        List<Variable> variables = results.stream()
                .map(result -> projector.variable("result", result))
                .toList();
        return new LogicalPlan.Branch(projector.plan(), variables);
    }

    private static boolean isDecomposable(AggregateCall call) {
        String name = call.function().name();
        return !call.distinct()
                && call.order().isEmpty()
                && call.function().signature().schema().equals(Signature.SYSTEM_SCHEMA)
                && (REPEATABLE.contains(name)
                        || name.equals("count")
                        || (name.equals("avg") && isRepeatablySummed(call)));
    }

    /// An average is computed from a sum and a count, which evaluate the argument twice.
    private static boolean isRepeatablySummed(AggregateCall call) {
        return call.output().type().type() != Types.INTERVAL
                && Plans.expressions(call).stream()
                        .noneMatch(part -> Expressions.isVolatile(part) || Expressions.hasSubquery(part));
    }

    /// The shared rows hold the plain columns that the call reads, as its filter decides what may be evaluated.
    private static Recipe fromRows(AggregateCall call) {
        Set<Variable> read = new LinkedHashSet<>();
        Plans.expressions(call).forEach(part -> Expressions.addVariables(part, read));
        List<Variable> inputs = List.copyOf(read);
        return new Recipe(List.copyOf(inputs), (columns, calls) -> {
            Map<Variable, Variable> replacements = new HashMap<>();
            for (int i = 0; i < inputs.size(); i++) {
                replacements.put(inputs.get(i), (Variable) columns.get(i));
            }
            AggregateCall own = new OuterReferences(replacements).rebind(call);
            calls.add(new AggregateCall(
                    copy(call.output()), own.function(), own.arguments(), own.distinct(), own.order(), own.filter()));
            return calls.getLast().output();
        });
    }

    private Recipe fromPartials(AggregateCall call, List<AggregateCall> partials) {
        SqlType type = call.output().type();
        String name = call.function().name();
        if (name.equals("avg")) {
            Expression value = call.arguments().getFirst();
            Expression summed = type.type() == Types.FLOAT8 ? cast(value, type) : value;
            return new Recipe(
                    List.of(
                            aggregate("sum", summed, call.filter(), partials),
                            aggregate("count", value, call.filter(), partials)),
                    (columns, calls) -> {
                        Operand[] totals = columns.stream()
                                .map(column -> Operand.of(
                                        cast(aggregate("sum", column, Expression.Constant.TRUE, calls), type), 0))
                                .toArray(Operand[]::new);
                        return analysis.resolver.operator(QualifiedName.system("/", 0), totals);
                    });
        }
        partials.add(new AggregateCall(
                copy(call.output()), call.function(), call.arguments(), false, List.of(), call.filter()));
        return new Recipe(List.of(partials.getLast().output()), (columns, calls) -> {
            boolean counts = name.equals("count");
            Expression total =
                    cast(aggregate(counts ? "sum" : name, columns.getFirst(), Expression.Constant.TRUE, calls), type);
            return counts ? Nodes.coalesce(total, Expression.Constant.of(Types.INT8, 0)) : total;
        });
    }

    private Expression aggregate(String name, Expression argument, Expression filter, List<AggregateCall> calls) {
        Resolver.Invocation call = analysis.builtIn(name, argument);
        calls.add(new AggregateCall(
                new Variable.Computed(name, call.result()),
                (Function.Aggregate) call.function(),
                call.arguments(),
                false,
                List.of(),
                filter));
        return calls.getLast().output();
    }

    private Expression cast(Expression value, SqlType type) {
        return analysis.coercion.explicit(Operand.of(value, 0), type, 0);
    }

    private static Variable copy(Variable variable) {
        return new Variable.Computed(variable.name(), variable.type());
    }
}
