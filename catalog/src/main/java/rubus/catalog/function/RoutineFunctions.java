package rubus.catalog.function;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;

/// Presents a [Routine] as a [Function], whose kernel hands each call to the session's [Routines].
public final class RoutineFunctions {
    private RoutineFunctions() {}

    /// The function for a call.
    ///
    /// @param spread whether the call lists the elements of a variadic parameter, which is how overloads are then
    /// compared
    public static Function of(Routine routine, boolean spread) {
        Signature whole = routine.signature(routine.passed());
        Signature signature = spread && routine.isVariadic() ? spread(whole) : whole;
        List<Parameter> outputs = routine.outputs();
        if (!routine.returnsSet() && outputs.size() <= 1) {
            return new Function.Scalar(routine, signature, site -> {
                Routine called = routine.withResult(site.resultType());
                return (arguments, rows, out, context) -> context.routines().apply(called, arguments, rows, out);
            });
        }
        return new Function.SetReturning(
                routine, signature, outputs.isEmpty() ? List.of(Parameter.of(routine.result())) : outputs, site -> {
                    Routine called = routine.withResult(site.resultType());
                    return (arguments, row, context) -> context.routines().open(called, arguments, row);
                });
    }

    /// The type of the values that a variadic parameter of this type takes; null if it is no array.
    public static @Nullable DataType variadicElement(DataType array) {
        if (array == Types.ANYARRAY || array == Types.ANYCOMPATIBLEARRAY) {
            return array == Types.ANYARRAY ? Types.ANYELEMENT : Types.ANYCOMPATIBLE;
        }
        return array.elementType();
    }

    private static Signature spread(Signature whole) {
        List<Parameter> parameters = new ArrayList<>(whole.parameters());
        Parameter last = parameters.removeLast();
        parameters.add(new Parameter("", Objects.requireNonNull(variadicElement(last.type())), last.defaultText()));
        return new Signature(
                whole.schema(),
                whole.name(),
                List.copyOf(parameters),
                true,
                whole.result(),
                whole.volatility(),
                whole.fixedOid());
    }
}
