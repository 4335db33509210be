package rubus.executor.routine.frame;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Volatility;
import rubus.catalog.type.ArrayType;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Variable;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// An expression that reads no table, evaluated without a plan on a row whose columns are the variables' own vectors.
final class DirectExpression {
    /// Making a method handle takes as long as this many evaluations.
    private static final int HOT = 2000;

    private static final Set<String> CONCATENATIONS = Set.of("textcat", "textanycat", "byteacat");
    private static final List<DataType> STRINGS = List.of(Types.TEXT, Types.VARCHAR, Types.BYTEA);

    private final ElementReads elements;
    private final Bindings bindings;
    private final long catalogVersion;
    private final Frame frame;
    private final Scope scope;
    private final Vector[] noParameters = {};
    private final Batch variables;
    private final Selection oneRow = Selection.firstRows(1);
    private final Evaluator evaluator;

    /// The variables whose vectors have to be brought up to date first.
    private final RecordCell[] records;

    private final boolean isImmutable;
    private final boolean callsRoutine;

    /// Present if the expression adds one element to the end of a variable's array.
    private final @Nullable Appending appending;

    /// Present if the expression adds to the end of a variable's string.
    private final @Nullable Suffix suffix;

    private final LongVector number = new LongVector();
    private @Nullable Arithmetic arithmetic;
    private @Nullable DirectExpression added;
    private int evaluations;

    private record Appending(Cell array, DirectExpression element) {}

    /// Most are never assigned to their variable, so they are compiled on demand.
    private record Suffix(Cell string, Expression added) {}

    /// Compiles an expression whose parameters are the bound variables.
    ///
    /// @param catalogVersion from before its analysis
    DirectExpression(Expression expression, Bindings bindings, long catalogVersion, Frame frame) {
        this.bindings = bindings;
        this.catalogVersion = catalogVersion;
        this.frame = frame;
        this.scope = Scope.withoutSubqueries(frame.context(), List.of());
        this.elements = new ElementReads(
                expression,
                bindings,
                frame,
                subscript -> new DirectExpression(subscript, bindings, catalogVersion, frame)::evaluate);
        this.variables = new Batch(elements.values());
        variables.setSize(1);
        List<Variable> layout = elements.types().stream()
                .<Variable>map(type -> new Variable.Computed("variable", type))
                .toList();
        this.evaluator = new ExpressionCompiler(layout, scope)
                .forAllOf(List.of(elements.rest()))
                .compile(withVariables(elements.rest(), layout));
        this.records =
                bindings.holders().stream().filter(RecordCell.class::isInstance).toArray(RecordCell[]::new);
        this.isImmutable = !Expressions.contains(
                expression,
                part -> part instanceof Expression.Call call && call.function().volatility() != Volatility.IMMUTABLE);
        this.callsRoutine = Expressions.callsRoutine(expression);
        this.appending = expression instanceof Expression.Call call
                        && call.function().routine() == null
                        && call.function().name().equals("array_append")
                        && call.arguments().getFirst() instanceof Expression.Parameter array
                        && bindings.holders().get(array.index()) instanceof Cell cell
                        && cell.type().type() instanceof ArrayType
                        && !cell.type().hasTypmod()
                        && !Expressions.isVolatile(call)
                ? new Appending(cell, new DirectExpression(call.arguments().getLast(), bindings, catalogVersion, frame))
                : null;
        this.suffix = isConcatenation(expression) ? suffixOf(expression) : null;
    }

    /// Whether it still means what it did. Only the routines that it calls can have been replaced.
    boolean isCurrent() {
        return bindings.isCurrent()
                && (!callsRoutine || catalogVersion == frame.context().catalog().version());
    }

    /// The expression as [Arithmetic], ready to be evaluated, if it has proved to be hot and no operand is NULL.
    @Nullable
    Arithmetic prepareArithmetic() {
        Arithmetic quick = arithmetic;
        if (quick == null) {
            return null;
        }
        elements.run();
        return quick.applies() ? quick : null;
    }

    Vector evaluate() {
        Arithmetic quick = prepareArithmetic();
        if (quick != null) {
            number.set(0, quick.evaluate());
            return number;
        }
        if (evaluations < HOT && ++evaluations == HOT) {
            arithmetic = Arithmetic.of(elements.rest(), elements.values());
        }
        elements.run();
        for (RecordCell record : records) {
            record.value();
        }
        if (!isImmutable) {
            scope.start(noParameters);
        }
        if (!callsRoutine) {
            return evaluator.evaluate(variables, oneRow);
        }
        Snapshot snapshot = frame.expressionSnapshot();
        try (snapshot) {
            return evaluator.evaluate(variables, oneRow);
        }
    }

    /// Does `variable := variable || more` without copying the variable, if the assignment is one and that can be done.
    boolean appendTo(Place place) {
        if (suffix != null && suffix.string == place && !place.value().isNull(0)) {
            if (added == null) {
                added = new DirectExpression(suffix.added, bindings, catalogVersion, frame);
            }
            suffix.string.concatenate((BytesVector) added.evaluate());
            return true;
        }
        return appending != null && appending.array == place && appending.array.append(appending.element.evaluate());
    }

    /// The variable with which a chain of `||` begins, and the chain with an empty string in its place.
    private @Nullable Suffix suffixOf(Expression part) {
        if (isConcatenation(part)) {
            Expression.Call call = (Expression.Call) part;
            Suffix left = suffixOf(call.arguments().getFirst());
            return left == null
                    ? null
                    : new Suffix(
                            left.string,
                            new Expression.Call(
                                    call.function(),
                                    List.of(left.added, call.arguments().getLast()),
                                    call.type()));
        }
        Expression operand =
                part instanceof Expression.Relabel relabel && !part.type().hasTypmod() ? relabel.operand() : part;
        if (operand instanceof Expression.Parameter variable
                && bindings.holders().get(variable.index()) instanceof Cell cell
                && STRINGS.contains(cell.type().type())
                && STRINGS.contains(part.type().type())
                && !cell.type().hasTypmod()) {
            BytesVector empty = new BytesVector();
            empty.refer(0, Bytes.EMPTY);
            return new Suffix(cell, new Expression.Constant(part.type(), empty));
        }
        return null;
    }

    private static boolean isConcatenation(Expression part) {
        return part instanceof Expression.Call call
                && call.function().routine() == null
                && CONCATENATIONS.contains(call.function().name());
    }

    private static Expression withVariables(Expression expression, List<Variable> layout) {
        return expression instanceof Expression.Parameter parameter
                ? layout.get(parameter.index())
                : Expressions.mapChildren(expression, child -> withVariables(child, layout));
    }
}
