package rubus.executor.routine.frame;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.type.ArrayType;
import rubus.catalog.type.SqlType;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// The elements of array variables that an expression reads. They are fetched beforehand into variables of their own,
/// since a [Cell] knows where its elements lie, and since what is left of the expression may then be [Arithmetic].
final class ElementReads {
    private record Read(Cell array, List<Supplier<Vector>> subscripts, int[] numbers, Vector element) {
        void run() {
            if (element.mayHaveNulls() || !(element instanceof LongVector)) {
                element.reset(1);
            }
            boolean isNull = false;
            for (int i = 0; i < numbers.length; i++) {
                LongVector subscript = (LongVector) subscripts.get(i).get();
                isNull |= subscript.isNull(0);
                numbers[i] = (int) subscript.get(0);
            }
            if (isNull) {
                element.setNull(0);
            } else {
                array.readElement(numbers, element);
            }
        }
    }

    private final Bindings bindings;
    private final Frame frame;
    private final Function<Expression, Supplier<Vector>> compiler;
    private final List<Read> reads = new ArrayList<>();
    private final List<SqlType> types = new ArrayList<>();
    private final List<Vector> values;
    private final Expression rest;

    /// @param compiler gives what evaluates a subscript
    ElementReads(
            Expression expression, Bindings bindings, Frame frame, Function<Expression, Supplier<Vector>> compiler) {
        this.bindings = bindings;
        this.frame = frame;
        this.compiler = compiler;
        bindings.holders().forEach(holder -> types.add(holder.type()));
        values = new ArrayList<>(List.of(bindings.values()));
        rest = extract(expression, true);
    }

    /// The expression with a further parameter in the place of each element.
    Expression rest() {
        return rest;
    }

    /// Of all the parameters of [#rest].
    List<SqlType> types() {
        return types;
    }

    Vector[] values() {
        return values.toArray(Vector[]::new);
    }

    void run() {
        for (int i = 0; i < reads.size(); i++) {
            reads.get(i).run();
        }
    }

    /// @param isCertain whether the part is evaluated whenever the whole is, so that an error in it is due anyway
    private Expression extract(Expression part, boolean isCertain) {
        if (part instanceof Expression.Call call
                && call.function() == frame.context().functions().intrinsic(Intrinsic.SUBSCRIPT)
                && call.arguments().getFirst() instanceof Expression.Parameter array
                && bindings.holders().get(array.index()) instanceof Cell cell
                && cell.type().type() instanceof ArrayType
                && call.arguments().stream().allMatch(argument -> canGoFirst(argument, isCertain))) {
            List<Supplier<Vector>> subscripts =
                    call.arguments().stream().skip(1).map(this::subscript).toList();
            values.add(call.type().type().newVector());
            types.add(call.type());
            reads.add(new Read(cell, subscripts, new int[subscripts.size()], values.getLast()));
            return new Expression.Parameter(values.size() - 1, call.type());
        }
        boolean evaluatesAll = part instanceof Expression.Call || part instanceof Expression.Relabel;
        return Expressions.mapChildren(part, child -> extract(child, isCertain && evaluatesAll));
    }

    private Supplier<Vector> subscript(Expression value) {
        return value instanceof Expression.Parameter variable
                ? bindings.holders().get(variable.index())::value
                : compiler.apply(value);
    }

    private static boolean canGoFirst(Expression argument, boolean isCertain) {
        return argument instanceof Expression.Parameter
                || argument instanceof Expression.Constant
                || (isCertain
                        && Expressions.isImmutable(argument)
                        && !Expressions.callsRoutine(argument)
                        && Expressions.variables(argument).isEmpty());
    }
}
