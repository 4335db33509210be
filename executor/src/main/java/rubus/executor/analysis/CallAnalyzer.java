package rubus.executor.analysis;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;
import static rubus.storage.error.SqlState.TOO_MANY_ARGUMENTS;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.CallSite;
import rubus.catalog.function.CastContext;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Parameter;
import rubus.catalog.function.Routine;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.RowSource;
import rubus.catalog.type.DataType;
import rubus.catalog.type.RecordType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Names;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.analysis.typing.Resolver;
import rubus.executor.logical.Attribute;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Analyzes calls of scalar, set-returning and aggregate functions.
final class CallAnalyzer {
    private static final int MAX_ARGUMENTS = 100;

    private final ExpressionAnalyzer expressions;
    private final Analysis analysis;
    private final Scope scope;
    private final AggregateCalls aggregates;

    CallAnalyzer(ExpressionAnalyzer expressions) {
        this.expressions = expressions;
        this.analysis = expressions.analysis;
        this.scope = expressions.scope;
        this.aggregates = new AggregateCalls(expressions);
    }

    /// What a call in FROM comes to.
    sealed interface Rows {
        record Table(LogicalPlan.TableCall call) implements Rows {}

        record Scalar(Operand value) implements Rows {}
    }

    Operand call(ValueExpression.Call call) {
        return switch (rows(call)) {
            case Rows.Scalar(Operand value) -> value;
            case Rows.Table(LogicalPlan.TableCall table) -> tableInExpression(table, call.position());
        };
    }

    Rows rows(ValueExpression.Call call) {
        int position = call.position();

        List<Resolver.Argument> arguments = arguments(call);
        if (call.aggregation().withinGroup()) {
            return new Rows.Scalar(Operand.of(aggregates.withinGroup(call, arguments), position));
        }
        if (call.variadic() && !passesArray(call)) {
            return new Rows.Scalar(Operand.of(spread(call, arguments), position));
        }
        DataType castTarget = castTarget(call, arguments);
        if (castTarget != null) {
            return new Rows.Scalar(Operand.of(
                    analysis.coercion.explicit(arguments.getFirst().value(), SqlType.of(castTarget), position),
                    position));
        }
        Resolver.Invocation invocation = analysis.resolver.function(call.name(), arguments, passesArray(call), false);
        if (analysis.trace != null) {
            analysis.trace.calls(call, invocation.function());
        }
        Routine routine = invocation.function().routine();
        if (routine != null) {
            analysis.names(call.name(), routine.namespace(), ObjectAddress.Kind.ROUTINE.address(routine.oid()));
        }
        if (!(invocation.function() instanceof Function.Aggregate
                || invocation.function() instanceof Function.Window)) {
            requirePlain(call);
        }
        return switch (invocation.function()) {
            case Function.Scalar function -> new Rows.Scalar(Operand.of(scalar(function, invocation), position));
            case Function.Aggregate _, Function.Window _ ->
                new Rows.Scalar(Operand.of(aggregates.call(call, invocation), position));
            case Function.SetReturning function ->
                new Rows.Table(
                        new LogicalPlan.TableCall(function, invocation.arguments(), outputs(function, invocation)));
        };
    }

    Resolver.Invocation procedure(ValueExpression.Call call) {
        requirePlain(call);
        return analysis.resolver.function(call.name(), arguments(call), passesArray(call), true);
    }

    /// Whether the call gives a user's routine its variadic parameter as a whole.
    private boolean passesArray(ValueExpression.Call call) {
        return call.variadic()
                && (analysis.context.functions().functions(call.name().name()).isEmpty()
                        || !analysis.context
                                .routines()
                                .named(call.name().name())
                                .isEmpty());
    }

    /// `f(VARIADIC array)` for a built-in function, which is found as if one element had been passed.
    private Expression spread(ValueExpression.Call call, List<Resolver.Argument> arguments) {
        requirePlain(call);
        Operand array = analysis.coercion.withoutDomain(arguments.getLast().value());
        DataType element = array.isUnknown() ? Types.TEXT : array.dataType().elementType();
        List<Resolver.Argument> sample = new ArrayList<>(arguments.subList(0, arguments.size() - 1));
        sample.add(new Resolver.Argument(
                "", Operand.of(Expression.Constant.nullOf(SqlType.of(element != null ? element : Types.TEXT)), 0)));
        Resolver.Invocation found = analysis.resolver.function(call.name(), sample, false, false);
        Function.Scalar spreading = found.function() instanceof Function.Scalar scalar ? scalar.spreading() : null;
        if (element == null
                || spreading == null
                || sample.size() != spreading.signature().parameters().size()) {
            throw new SqlException(DATATYPE_MISMATCH, "VARIADIC argument must be an array").at(array.position());
        }
        if (analysis.trace != null) {
            analysis.trace.calls(call, found.function());
        }
        List<Expression> values = new ArrayList<>(found.arguments());
        values.add(analysis.coercion.implicit(
                array, Types.arrayOf(values.removeLast().type().type())));
        return new Expression.Call(spreading, List.copyOf(values), found.result());
    }

    private List<Resolver.Argument> arguments(ValueExpression.Call call) {
        List<ValueExpression> written = call.arguments();

        if (written.size() > MAX_ARGUMENTS) {
            throw new SqlException(
                            TOO_MANY_ARGUMENTS, "cannot pass more than " + MAX_ARGUMENTS + " arguments to a function")
                    .at(call.position());
        }
        List<Resolver.Argument> arguments = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (ValueExpression argument : written) {
            String name = argument instanceof ValueExpression.NamedArgument named ? named.name() : "";
            if (name.isEmpty() ? !names.isEmpty() : !names.add(name)) {
                String problem = name.isEmpty()
                        ? "positional argument cannot follow named argument"
                        : "argument name \"" + name + "\" used more than once";
                throw new SqlException(SYNTAX_ERROR, problem).at(ExpressionAnalyzer.start(argument));
            }
            Operand value = expressions.analyze(argument);
            // JDBC stands a parameter of type void in for the result of a call.
            if (!(argument instanceof ValueExpression.Parameter && value.dataType() == Types.VOID)) {
                arguments.add(new Resolver.Argument(name, value));
            }
        }
        return arguments;
    }

    /// `int4(x)` is a cast, unless a function of that name takes exactly what is given.
    private @Nullable DataType castTarget(ValueExpression.Call call, List<Resolver.Argument> arguments) {
        DataType type = Names.findType(call.name(), analysis.context.catalog());
        if (type == null
                || arguments.size() != 1
                || call.over() != null
                || !call.aggregation().equals(ValueExpression.Aggregation.NONE)) {
            return null;
        }
        DataType source = arguments.getFirst().value().dataType();
        boolean casts = !(source instanceof RecordType)
                && !(type instanceof RecordType)
                && analysis.coercion.allows(source, type, CastContext.EXPLICIT);
        return casts && !analysis.resolver.hasExactFunction(call.name(), arguments) ? type : null;
    }

    static void requirePlain(ValueExpression.Call call) {
        ValueExpression.Aggregation parts = call.aggregation();
        if (!parts.equals(ValueExpression.Aggregation.NONE)) {
            String part = parts.star()
                    ? call.name() + "(*)"
                    : parts.distinct()
                            ? "DISTINCT"
                            : parts.withinGroup()
                                    ? "WITHIN GROUP"
                                    : parts.orderBy().isEmpty() ? "FILTER" : "ORDER BY";
            throw new SqlException(
                            WRONG_OBJECT_TYPE,
                            part + " specified, but " + call.name() + " is not an aggregate function")
                    .at(call.position());
        }
        if (call.over() != null) {
            throw new SqlException(
                            WRONG_OBJECT_TYPE,
                            "OVER specified, but " + call.name()
                                    + " is not a window function nor an aggregate function")
                    .at(call.position());
        }
    }

    /// How a value is stored is known only to the scan that reads it.
    private static Expression scalar(Function.Scalar function, Resolver.Invocation invocation) {
        if (invocation.arguments().size() == 1
                && invocation.arguments().getFirst()
                        instanceof Variable.Column(TableReference table, Attribute.Value(int column))) {
            for (Attribute stored : List.of(new Attribute.StoredSize(column), new Attribute.Compression(column))) {
                if (function.name().equals(stored.name(table.table()))
                        && table.table().rowSource(FunctionContext.COORDINATOR) == RowSource.STORED) {
                    return table.attribute(stored);
                }
            }
        }
        return new Expression.Call(function, invocation.arguments(), invocation.result());
    }

    private static List<Variable> outputs(Function.SetReturning function, Resolver.Invocation call) {
        List<Parameter> columns = function.columns();
        List<DataType> types = new CallSite(
                        call.arguments().stream().map(Expression::type).toList(), call.result())
                .columnTypes(columns);
        return IntStream.range(0, columns.size())
                .<Variable>mapToObj(i -> new Variable.Computed(
                        columns.get(i).name().isEmpty()
                                ? function.name()
                                : columns.get(i).name(),
                        columns.size() == 1 ? call.result() : SqlType.of(types.get(i))))
                .toList();
    }

    private Operand tableInExpression(LogicalPlan.TableCall written, int position) {
        boolean expands = written.function().returnsSet();
        if (expands && !scope.clause().allows(Clause.Allowed.SETS)) {
            String problem = scope.clause() == Clause.FROM_FUNCTION
                    ? "must appear at top level of FROM"
                    : "are not allowed in " + scope.clause();
            throw new SqlException(FEATURE_NOT_SUPPORTED, "set-returning functions " + problem).at(position);
        }
        LogicalPlan.TableCall call = expands ? scope.level().setCalls.add(written, position) : written;
        List<Column> columns = call.outputs().stream()
                .map(output -> new Column(output.name(), output))
                .toList();
        Operand.Value value = columns.size() == 1
                ? columns.getFirst().at(position)
                : Records.of(columns, position, analysis.coercion);
        if (expands) {
            return value;
        }
        String name = call.function().name();
        return new Operand.Value(
                Nodes.scalarSubquery(new LogicalPlan.FunctionScan(List.of(call), null, name), name, value.expression()),
                position,
                value.fields());
    }
}
