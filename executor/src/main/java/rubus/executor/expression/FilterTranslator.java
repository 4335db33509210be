package rubus.executor.expression;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.Function;
import rubus.catalog.function.KeyMatch;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.Attribute;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expression.ArrayComparison;
import rubus.executor.logical.Expression.Call;
import rubus.executor.logical.Expression.Relabel;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.storage.error.SqlException;
import rubus.storage.filter.Order;
import rubus.storage.filter.Range;
import rubus.storage.filter.ScanFilter;
import rubus.storage.filter.Term;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// Tells storage what it can use of a scan's condition, with the values that parameters and outer rows have now.
/// Whatever cannot be bounded becomes [ScanFilter.Unknown], and the parts around it still count.
public final class FilterTranslator implements Supplier<ScanFilter> {
    /// Judging a zone by a longer `IN` list costs more than testing its rows against a hash table.
    private static final int LONGEST_LIST = 128;

    private static final ScanFilter UNKNOWN = new ScanFilter.Unknown();

    private final Expression condition;
    private final TableReference scanned;
    private final Scope scope;
    private final IdentityHashMap<Expression, Evaluator> invariants = new IdentityHashMap<>();

    public FilterTranslator(Expression condition, TableReference scanned, Scope scope) {
        this.condition = condition;
        this.scanned = scanned;
        this.scope = scope;
    }

    /// A filter that holds until a parameter or an outer row changes.
    @Override
    public ScanFilter get() {
        return filter(condition);
    }

    private ScanFilter filter(Expression expression) {
        return switch (expression) {
            case Expression.And(List<Expression> operands) -> new ScanFilter.And(filters(operands));
            case Expression.Or(List<Expression> operands) -> new ScanFilter.Or(filters(operands));
            case Expression.Not(Expression operand) -> new ScanFilter.Not(filter(operand));
            case Expression.IsNull(Expression operand) -> {
                Term term = term(operand);
                yield term == null ? UNKNOWN : new ScanFilter.IsNull(term);
            }
            case Call(Function.Scalar operator, List<Expression> arguments, var _)
            when operator.comparison() != null ->
                comparison(
                        operator,
                        operand(operator, 0, arguments.getFirst()),
                        operand(operator, 1, arguments.getLast()));
            case ArrayComparison comparison when comparison.operator().comparison() != null -> list(comparison);
            default -> {
                Term truth = term(expression);
                Term yes = new Term.Constant(Expression.Constant.TRUE.value());
                yield truth == null
                        ? UNKNOWN
                        : comparison(truth, Comparison.EQUAL, yes, ValueBounds.orderOf(Types.BOOL), false);
            }
        };
    }

    private List<ScanFilter> filters(List<Expression> expressions) {
        return expressions.stream().map(this::filter).toList();
    }

    private ScanFilter list(ArrayComparison comparison) {
        Term left = operand(comparison.operator(), 0, comparison.left());
        if (left == null
                || !(term(comparison.array()) instanceof Term.Constant(BytesVector array))
                || array.isNull(0)) {
            return UNKNOWN;
        }
        DataType elementType = requireNonNull(comparison.array().type().type().elementType());
        ArrayValue list = new ArrayValue(elementType, array.get(0));
        if (list.size() > LONGEST_LIST) {
            return UNKNOWN;
        }
        Vector elements = elementType.newVector();
        List<ScanFilter> tests = IntStream.range(0, list.readElements(elements))
                .mapToObj(i -> comparison(comparison.operator(), left, new Term.Constant(Range.single(elements, i))))
                .toList();
        return comparison.all() ? new ScanFilter.And(tests) : new ScanFilter.Or(tests);
    }

    /// Puts a constant on the right, which is where storage looks for it.
    private ScanFilter comparison(Function.Scalar operator, @Nullable Term left, @Nullable Term right) {
        if (left == null || right == null) {
            return UNKNOWN;
        }
        Order order = ValueBounds.orderOf(operator, scope.context());
        if (order == null) {
            return UNKNOWN;
        }
        Comparison comparison = requireNonNull(operator.comparison());
        boolean heldAlike = operator.keyMatch() == KeyMatch.EXACT;
        return left instanceof Term.Constant
                ? comparison(
                        right, comparison.commuted(), left, (a, b) -> -Integer.signum(order.compare(b, a)), heldAlike)
                : comparison(left, comparison, right, order, heldAlike);
    }

    private static ScanFilter comparison(Term left, Comparison comparison, Term right, Order order, boolean heldAlike) {
        return new ScanFilter.Comparison(
                left, right, order, comparison.holds(-1), comparison.holds(0), comparison.holds(1), heldAlike);
    }

    private @Nullable Term operand(Function.Scalar function, int index, Expression argument) {
        return termAs(argument, function.signature().parameterType(index));
    }

    /// The term for a value that is taken to be of another type.
    private @Nullable Term termAs(Expression expression, DataType type) {
        Term term = term(expression);
        return term instanceof Term.Constant
                        || ValueBounds.sortAlike(expression.type().type(), type)
                ? term
                : null;
    }

    private @Nullable Term term(Expression expression) {
        if (isInvariant(expression)) {
            return constant(expression);
        }
        return switch (expression) {
            case Variable.Column(var _, Attribute.Value(int column)) -> new Term.Column(column);
            case Relabel(Expression operand, SqlType type) -> termAs(operand, type.type());
            case Call call when ValueBounds.isMonotonic(call) -> call(call);
            default -> null;
        };
    }

    private @Nullable Term call(Call call) {
        List<Term> operands = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            Term operand = operand(call.function(), operands.size(), argument);
            if (operand == null) {
                return null;
            }
            operands.add(operand);
        }
        Order order = ValueBounds.orderOf(call.type().type());
        return new Term.Call(ValueBounds.monotonic(call, scope.context()), operands, order);
    }

    private boolean isInvariant(Expression expression) {
        return !Expressions.hasSubquery(expression)
                && !Expressions.isVolatile(expression)
                && Expressions.variables(expression).stream()
                        .noneMatch(variable ->
                                variable instanceof Variable.Column column && column.reference() == scanned);
    }

    /// Null if the value cannot be computed. The error is left for the first row that needs the value, if any does.
    private @Nullable Term constant(Expression expression) {
        Evaluator evaluator = invariants.computeIfAbsent(expression, new ExpressionCompiler(List.of(), scope)::compile);
        try {
            return new Term.Constant(Range.single(new SingleRow().evaluate(evaluator), 0));
        } catch (SqlException error) {
            if (error.state().isInterruption()) {
                throw error;
            }
            return null;
        }
    }
}
