package rubus.executor.routine.frame;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// An expression over integers, floats, booleans, dates and their like, as one method handle that reads the variables.
/// The JVM compiles such a handle as a whole, so no vector is touched between one operator and the next.
final class Arithmetic {
    private static final MethodHandle SLOT;

    static {
        try {
            SLOT = MethodHandles.lookup()
                    .findStatic(Arithmetic.class, "slot", methodType(long.class, LongVector.class));
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private final MethodHandle handle;
    private final Vector[] variables;

    private Arithmetic(MethodHandle handle, Vector[] variables) {
        this.handle = handle;
        this.variables = variables;
    }

    /// Null if some part of the expression is of another kind.
    ///
    /// @param variables the vector behind each parameter
    static @Nullable Arithmetic of(Expression expression, Vector[] variables) {
        MethodHandle handle = compile(expression, variables);
        return handle == null ? null : new Arithmetic(handle, variables);
    }

    /// Whether no variable is NULL, so that no part of the expression is.
    boolean applies() {
        for (Vector variable : variables) {
            if (variable.mayHaveNulls()) {
                return false;
            }
        }
        return true;
    }

    long evaluate() {
        try {
            return (long) handle.invokeExact();
        } catch (RuntimeException | Error failure) {
            throw failure;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }

    private static @Nullable MethodHandle compile(Expression expression, Vector[] variables) {
        List<MethodHandle> operands = new ArrayList<>();
        for (Expression child : Expressions.children(expression)) {
            MethodHandle operand = compile(child, variables);
            if (operand == null) {
                return null;
            }
            operands.add(operand);
        }
        return switch (expression) {
            case Expression.Constant constant
            when !constant.isNull() && constant.value() instanceof LongVector value -> constant(value.get(0));
            case Expression.Parameter parameter
            when variables[parameter.index()] instanceof LongVector variable -> SLOT.bindTo(variable);
            case Expression.Call call -> call(call, operands);
            case Expression.Relabel _, Expression.Coalesce _ -> operands.getFirst();
            case Expression.Not _ -> choice(operands.getFirst(), constant(0), constant(1));
            case Expression.And _ ->
                operands.reversed().stream().reduce(constant(1), (rest, first) -> choice(first, rest, constant(0)));
            case Expression.Or _ ->
                operands.reversed().stream().reduce(constant(0), (rest, first) -> choice(first, constant(1), rest));
            case Expression.Case _ -> {
                MethodHandle result = operands.getLast();
                for (int i = operands.size() - 3; i >= 0; i -= 2) {
                    result = choice(operands.get(i), operands.get(i + 1), result);
                }
                yield result;
            }
            default -> null;
        };
    }

    /// The argument that is bound last is evaluated first.
    private static @Nullable MethodHandle call(Expression.Call call, List<MethodHandle> arguments) {
        MethodHandle result = call.function()
                .bind(call.arguments().stream().map(Expression::type).toList(), call.type())
                .onSlots();
        for (int i = arguments.size() - 1; result != null && i >= 0; i--) {
            result = MethodHandles.collectArguments(result, i, arguments.get(i));
        }
        return result;
    }

    private static MethodHandle choice(MethodHandle condition, MethodHandle ifTrue, MethodHandle ifFalse) {
        return MethodHandles.guardWithTest(
                MethodHandles.explicitCastArguments(condition, methodType(boolean.class)), ifTrue, ifFalse);
    }

    private static MethodHandle constant(long value) {
        return MethodHandles.constant(long.class, value);
    }

    @SuppressWarnings("unused") // It is called through SLOT.
    private static long slot(LongVector variable) {
        return variable.slots()[0];
    }
}
