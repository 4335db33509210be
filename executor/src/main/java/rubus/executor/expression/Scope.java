package rubus.executor.expression;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.type.SqlType;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Variable;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Vector;

/// What an expression can read besides its batch: the session, the parameters and the outer queries' rows.
public final class Scope {
    /// Compiles subqueries, which takes operators.
    @FunctionalInterface
    public interface SubqueryCompiler {
        /// An evaluator of the subquery for batches of the given layout.
        Evaluator compile(Expression.Subquery subquery, List<Variable> layout, Scope scope);
    }

    private static final class Clock {
        long executions;
    }

    private final FunctionContext context;
    private final Clock clock;
    private final Map<Expression, Slot> slots;
    private final List<Slot> parameters;
    private final SubqueryCompiler subqueries;

    public Scope(FunctionContext context, List<SqlType> parameterTypes, SubqueryCompiler subqueries) {
        this(
                context,
                new Clock(),
                Map.of(),
                parameterTypes.stream().map(Slot::new).toList(),
                subqueries);
    }

    private Scope(
            FunctionContext context,
            Clock clock,
            Map<Expression, Slot> slots,
            List<Slot> parameters,
            SubqueryCompiler subqueries) {
        this.context = context;
        this.clock = clock;
        this.slots = slots;
        this.parameters = parameters;
        this.subqueries = subqueries;
    }

    /// A scope for expressions that have no subqueries.
    public static Scope withoutSubqueries(FunctionContext context, List<SqlType> parameterTypes) {
        return new Scope(context, parameterTypes, (_, _, _) -> {
            throw SqlException.notSupported("a subquery in this place");
        });
    }

    public FunctionContext context() {
        return context;
    }

    /// Begins an execution: whatever was computed for the last one is stale.
    ///
    /// @param values row 0 of each is a parameter
    public void start(Vector[] values) {
        clock.executions++;
        for (int i = 0; i < parameters.size(); i++) {
            parameters.get(i).bind(values[i], 0);
        }
    }

    /// A scope that also has a new slot for each of `variables`.
    public Scope with(Collection<Variable> variables) {
        Map<Expression, Slot> inner = new HashMap<>(slots);
        variables.forEach(variable -> inner.put(variable, new Slot(variable.type())));
        return new Scope(context, clock, inner, parameters, subqueries);
    }

    public Slot slot(Variable variable) {
        return requireNonNull(slots.get(variable), variable::name);
    }

    /// A number that changes with each execution and whenever one of `variables` is bound anew.
    public LongSupplier version(Collection<Variable> variables) {
        Slot[] watched = variables.stream().map(this::slot).toArray(Slot[]::new);
        return () -> {
            long version = clock.executions;
            for (Slot slot : watched) {
                version += slot.version();
            }
            return version;
        };
    }

    Slot parameter(int index) {
        return parameters.get(index);
    }

    SubqueryCompiler subqueries() {
        return subqueries;
    }
}
