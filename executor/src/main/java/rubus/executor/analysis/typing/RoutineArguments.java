package rubus.executor.analysis.typing;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import rubus.catalog.function.Function;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.function.Routine;
import rubus.catalog.function.RoutineFunctions;
import rubus.catalog.function.Signature;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.executor.logical.Expression;
import rubus.storage.error.SqlException;

/// Completes a call of a user's routine: adds the defaults, settles the polymorphic types, which the defaults have a
/// say in, and gathers the variadic arguments into their array.
///
/// @param analyzer analyzes the text of a default
record RoutineArguments(
        Coercion coercion, CommonType commonType, java.util.function.Function<String, Operand> analyzer) {
    /// Makes the call.
    ///
    /// @param places the parameter that each of the arguments goes to
    Resolver.Invocation invocation(
            Routine routine, Signature signature, List<Resolver.Argument> arguments, List<Integer> places) {
        List<Operand> operands = new ArrayList<>();
        List<DataType> declared = new ArrayList<>();
        for (int place = 0; place < Math.max(signature.parameters().size(), arguments.size()); place++) {
            int given = places.indexOf(place);
            Routine.Argument omitted = given < 0 ? routine.passed().get(place) : null;
            operands.add(
                    omitted == null
                            ? arguments.get(given).value()
                            : analyzer.apply(Objects.requireNonNull(omitted.defaultValue())
                                    .text()));
            declared.add(omitted == null ? signature.parameterType(place) : omitted.type());
        }
        Polymorphism polymorphism = Polymorphism.deduce(
                declared, operands.stream().map(Operand::dataType).toList(), commonType);
        if (polymorphism == null) {
            throw new SqlException(DATATYPE_MISMATCH, "arguments declared \"anyelement\" are not all alike");
        }
        Routine actual = routine.withTypes(polymorphism::resolve);
        List<Expression> values = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            DataType type = polymorphism.resolve(declared.get(i));
            Operand operand = operands.get(i);
            values.add(
                    places.contains(i)
                            ? coercion.implicit(operand, type)
                            : coercion.explicit(operand, SqlType.of(type), 0));
        }
        int last = signature.parameters().size() - 1;
        if (signature.variadic() && places.contains(last)) {
            List<Expression> elements = values.subList(last, values.size());
            Expression array = coercion.intrinsic(
                    Intrinsic.ARRAY,
                    List.copyOf(elements),
                    SqlType.of(actual.passed().getLast().type()));
            elements.clear();
            values.add(array);
        }
        Function function = RoutineFunctions.of(actual, false);
        return new Resolver.Invocation(function, List.copyOf(values), SqlType.of(actual.result()));
    }
}
