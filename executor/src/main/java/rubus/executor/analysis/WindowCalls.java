package rubus.executor.analysis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rubus.executor.analysis.typing.Resolver;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.SortKey;
import rubus.executor.logical.Variable;
import rubus.executor.logical.WindowCall;
import rubus.executor.syntax.tree.Window;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The window functions of one SELECT. Those that sort alike share a node.
final class WindowCalls {
    private record Keys(List<Expression> partition, List<SortKey> order) {
        List<Expression> values() {
            return Lists.concat(partition, order.stream().map(SortKey::value).toList());
        }

        Keys map(UnaryOperator<Expression> change) {
            return new Keys(
                    partition.stream().map(change).toList(),
                    order.stream()
                            .map(key -> new SortKey(change.apply(key.value()), key.descending(), key.nullsFirst()))
                            .toList());
        }
    }

    private record Entry(Keys keys, WindowCall call) {}

    private final List<Entry> entries = new ArrayList<>();
    private final List<Integer> positions = new ArrayList<>();
    private @Nullable WindowDefinitions definitions;

    void define(WindowDefinitions windows) {
        definitions = windows;
    }

    /// The variable for a call's result. Calls that are written alike share one, as far as `clause` allows.
    Variable add(Resolver.Invocation invocation, Expression filter, Window over, Clause clause, int position) {
        WindowDefinitions.Definition window = requireNonNull(definitions).over(over);
        Keys keys = new Keys(window.partition(), window.order());
        positions.add(position);
        for (Entry entry : entries) {
            Variable output = entry.call.output();
            if (entry.equals(new Entry(
                            keys,
                            new WindowCall(
                                    output, invocation.function(), invocation.arguments(), filter, window.frame())))
                    && clause.shares(Lists.concat(invocation.arguments(), List.of(filter)))) {
                return output;
            }
        }
        Variable output = new Variable.Computed(invocation.function().name(), invocation.result());
        entries.add(new Entry(
                keys, new WindowCall(output, invocation.function(), invocation.arguments(), filter, window.frame())));
        return output;
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    /// For [#forbidSince].
    int mark() {
        return positions.size();
    }

    void forbidSince(int mark, SqlState state, String message) {
        if (positions.size() > mark) {
            throw new SqlException(state, message).at(positions.get(mark));
        }
    }

    boolean occurIn(Expression expression) {
        Set<Variable> variables = Expressions.variables(expression);
        return entries.stream().anyMatch(entry -> variables.contains(entry.call.output()));
    }

    /// What the rows are partitioned and ordered by.
    List<Expression> keys() {
        return entries.stream().flatMap(entry -> entry.keys.values().stream()).toList();
    }

    void rewrite(UnaryOperator<Expression> change) {
        entries.replaceAll(entry -> new Entry(entry.keys.map(change), entry.call.map(change)));
    }

    /// Those with the most keys come first, as their order may serve others. Among the rest, the first written
    /// sorts last.
    LogicalPlan above(LogicalPlan input) {
        if (entries.isEmpty()) {
            return input;
        }
        Projector projector = new Projector(input);
        Map<Expression, Variable> computed = new HashMap<>();
        UnaryOperator<Expression> column =
                value -> computed.computeIfAbsent(value, _ -> projector.variable("key", value));
        SequencedMap<Keys, List<WindowCall>> windows = new LinkedHashMap<>();
        for (Entry entry : entries) {
            windows.computeIfAbsent(entry.keys.map(column), _ -> new ArrayList<>())
                    .add(guarded(entry.call, column, projector));
        }
        List<Keys> order = new ArrayList<>(windows.sequencedKeySet().reversed());
        order.sort(Comparator.comparingInt(keys -> -keys.values().size()));
        LogicalPlan plan = projector.plan();
        for (Keys keys : order) {
            plan = new LogicalPlan.Window(
                    plan,
                    keys.partition.stream().map(Variable.class::cast).toList(),
                    keys.order,
                    List.copyOf(windows.get(keys)),
                    null);
        }
        return plan;
    }

    /// The arguments are evaluated only for the rows that pass the filter. A window stores equal arguments once, so
    /// a volatile one gets a variable of its own.
    private static WindowCall guarded(WindowCall call, UnaryOperator<Expression> column, Projector projector) {
        if (call.filter().equals(Expression.Constant.TRUE)) {
            return call.map(value -> Expressions.isVolatile(value) ? projector.variable("argument", value) : value);
        }
        Expression filter = column.apply(call.filter());
        List<Expression> arguments = call.arguments().stream()
                .map(value -> value instanceof Variable
                        ? value
                        : Nodes.ifThenElse(filter, value, Expression.Constant.nullOf(value.type())))
                .toList();
        return new WindowCall(call.output(), call.function(), arguments, filter, call.frame());
    }
}
