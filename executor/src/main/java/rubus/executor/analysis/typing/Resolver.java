package rubus.executor.analysis.typing;

import static rubus.storage.error.SqlState.AMBIGUOUS_FUNCTION;
import static rubus.storage.error.SqlState.UNDEFINED_FUNCTION;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Parameter;
import rubus.catalog.function.Routine;
import rubus.catalog.function.RoutineFunctions;
import rubus.catalog.function.Signature;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.system.NamespaceEditor;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.Expression;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// Finds the function or operator that a call means, and coerces the arguments for it.
public final class Resolver {
    /// A function with the actual types of one call.
    ///
    /// @param parameters the type that each argument is to be coerced to
    public record Match<F extends Function>(F function, List<DataType> parameters, SqlType result) {}

    /// A call that is ready to be made.
    ///
    /// @param arguments in the order of the function's parameters, with the defaults of those left out
    public record Invocation(Function function, List<Expression> arguments, SqlType result) {}

    /// An argument as the call gives it.
    ///
    /// @param name empty if the argument is positional
    public record Argument(String name, Operand value) {}

    private static final String ADD_CASTS = "You might need to add explicit type casts.";

    private final FunctionContext context;
    private final Coercion coercion;
    private final Overloads overloads;
    private boolean ignoresSearchPath;
    private final RoutineArguments routineArguments;

    public Resolver(
            FunctionContext context,
            Coercion coercion,
            CommonType commonType,
            java.util.function.Function<String, Operand> defaults) {
        this.routineArguments = new RoutineArguments(coercion, commonType, defaults);
        this.context = context;
        this.coercion = coercion;
        this.overloads = new Overloads(coercion, commonType);
    }

    /// Analyzes text from the catalog, in which a name without a schema is always that of something built in.
    public <T> T inStoredText(Supplier<T> part) {
        boolean before = ignoresSearchPath;
        ignoresSearchPath = true;
        T result = part.get();
        ignoresSearchPath = before;
        return result;
    }

    /// The call of a prefix or infix operator.
    public Expression.Call operator(QualifiedName name, Operand... operands) {
        Operand[] aligned = DateComparison.aligned(name, operands, coercion);
        if (aligned != null) {
            return operator(name, aligned);
        }
        Match<Function.Scalar> match =
                operator(name, Arrays.stream(operands).map(Operand::dataType).toList());
        List<Expression> arguments = IntStream.range(0, operands.length)
                .mapToObj(i -> coercion.implicit(operands[i], match.parameters().get(i)))
                .toList();
        return new Expression.Call(match.function(), arguments, match.result());
    }

    public Match<Function.Scalar> operator(QualifiedName name, List<DataType> actual) {
        List<Overloads.Candidate<Function.Scalar>> candidates = visible(
                        name, context.functions().operators(name.name(), actual.size()))
                .map(operator -> new Overloads.Candidate<>(
                        operator,
                        operator.signature().parameters().stream()
                                .map(Parameter::type)
                                .toList()))
                .toList();
        // Beside an operand of known type, an unknown one is first taken to have the same.
        DataType known = actual.getFirst() == Types.UNKNOWN ? actual.getLast() : actual.getFirst();
        List<Overloads.Candidate<Function.Scalar>> found = Overloads.exact(
                candidates,
                actual.stream()
                        .map(type -> type == Types.UNKNOWN ? known : type)
                        .toList());
        if (found.isEmpty() && actual.contains(Types.UNKNOWN)) {
            found = Overloads.exact(candidates, Collections.nCopies(actual.size(), known.baseType()));
        }
        found = found.isEmpty() ? overloads.best(candidates, actual) : found;
        if (found.size() == 1) {
            return match(found.getFirst(), actual);
        }
        boolean infix = actual.size() > 1;
        String call = (infix ? actual.getFirst() + " " : "") + name + " " + actual.getLast();
        SqlException error = found.isEmpty()
                ? new SqlException(UNDEFINED_FUNCTION, "operator does not exist: " + call)
                        .hint("No operator matches the given name and argument "
                                + (infix
                                        ? "types. " + ADD_CASTS
                                        : "type. You might need to add an explicit type cast."))
                : new SqlException(AMBIGUOUS_FUNCTION, "operator is not unique: " + call)
                        .hint("Could not choose a best candidate operator. " + ADD_CASTS);
        throw error.at(name.position());
    }

    public boolean hasExactFunction(QualifiedName name, List<Argument> arguments) {
        return !Overloads.exact(candidates(name, arguments, false), typesOf(arguments))
                .isEmpty();
    }

    public Invocation function(QualifiedName name, List<Argument> arguments) {
        return function(name, arguments, false, false);
    }

    /// Finds a function, or what a CALL means.
    ///
    /// @param passesArray whether the last argument is the whole of a routine's variadic parameter
    public Invocation function(
            QualifiedName name, List<Argument> arguments, boolean passesArray, boolean wantsProcedure) {
        List<DataType> actual = typesOf(arguments);
        List<Overloads.Candidate<Function>> candidates = candidates(name, arguments, passesArray);
        List<Overloads.Candidate<Function>> found = Overloads.exact(candidates, actual);
        found = found.isEmpty() ? overloads.best(candidates, actual) : found;
        Function function = found.size() == 1 ? found.getFirst().function() : null;
        Routine routine = function == null ? null : function.routine();
        if (function != null && wantsProcedure == (routine != null && routine.isProcedure())) {
            return routine == null
                    ? invocation(match(found.getFirst(), actual), arguments)
                    : routineArguments.invocation(
                            routine,
                            function.signature(),
                            arguments,
                            Objects.requireNonNull(places(function.signature(), arguments)));
        }
        if (candidates.isEmpty()) {
            AbsentFeatures.refuseFunction(name);
        }
        String noun = wantsProcedure ? "procedure" : "function";
        String call = arguments.stream()
                .map(argument -> (argument.name().isEmpty() ? "" : argument.name() + " => ")
                        + argument.value().dataType())
                .collect(Collectors.joining(", ", name + "(", ")"));
        SqlException error = switch (found.size()) {
            case 0 ->
                new SqlException(UNDEFINED_FUNCTION, noun + " " + call + " does not exist")
                        .hint("No " + noun + " matches the given name and argument types. " + ADD_CASTS);
            case 1 ->
                new SqlException(
                                SqlState.WRONG_OBJECT_TYPE,
                                call + (wantsProcedure ? " is not a procedure" : " is a procedure"))
                        .hint(wantsProcedure ? "To call a function, use SELECT." : "To call a procedure, use CALL.");
            default ->
                new SqlException(AMBIGUOUS_FUNCTION, noun + " " + call + " is not unique")
                        .hint("Could not choose a best candidate " + noun + ". " + ADD_CASTS);
        };
        throw error.at(name.position());
    }

    private static List<DataType> typesOf(List<Argument> arguments) {
        return arguments.stream().map(argument -> argument.value().dataType()).toList();
    }

    private <F extends Function> Stream<F> visible(QualifiedName name, List<F> functions) {
        Catalog catalog = context.catalog();
        Names.checkQualifiers(name, catalog);
        String written = Namespace.TEMPORARY_ALIAS.equals(name.schema())
                ? catalog.requireNamespace(Namespace.TEMPORARY_ALIAS).name()
                : name.schema();
        return functions.stream().filter(function -> {
            String schema = function.signature().schema();
            return written != null
                    ? written.equals(schema)
                            || (function.routine() == null
                                    && new NamespaceEditor(context).lendsFunction(written, name.name()))
                    : schema.equals(Signature.SYSTEM_SCHEMA)
                            || catalog.searchPath(true).stream()
                                    .anyMatch(namespace -> namespace.name().equals(schema)
                                            && !namespace.isTemporary()
                                            && !ignoresSearchPath);
        });
    }

    private List<Overloads.Candidate<Function>> candidates(
            QualifiedName name, List<Argument> arguments, boolean passesArray) {
        int oid = StoredExpression.oidOf(StoredExpression.ROUTINES, name.schema(), name.name());
        Routine stored = oid == 0 ? null : context.routines().byOid(oid);
        if (stored != null && !ignoresSearchPath) {
            // A user who writes the OID must not get round the check of the function's schema.
            context.catalog().requireUsage(stored.namespace().name());
        }
        List<Function> named =
                new ArrayList<>(passesArray ? List.of() : context.functions().functions(name.name()));
        context.routines().named(name.name()).forEach(routine -> named.add(RoutineFunctions.of(routine, !passesArray)));
        List<Overloads.Candidate<Function>> candidates = new ArrayList<>();
        (stored != null ? Stream.of(RoutineFunctions.of(stored, !passesArray)) : visible(name, named))
                .forEach(function -> {
                    Signature signature = function.signature();
                    List<Integer> places = places(signature, arguments);
                    if (places != null) {
                        List<DataType> declared =
                                places.stream().map(signature::parameterType).toList();
                        candidates.add(new Overloads.Candidate<>(function, declared));
                    }
                });
        return candidates.stream()
                .filter(candidate -> candidates.stream().noneMatch(other -> hides(other, candidate)))
                .toList();
    }

    /// Of two functions that would take the same types, the one earlier in the search path hides the other, and within
    /// a schema the one that is not variadic does.
    private boolean hides(Overloads.Candidate<Function> one, Overloads.Candidate<Function> other) {
        Signature first = one.function().signature();
        Signature second = other.function().signature();
        if (!one.declared().equals(other.declared())) {
            return false;
        }
        if (first.schema().equals(second.schema())) {
            return !first.variadic() && second.variadic();
        }
        List<String> path =
                context.catalog().searchPath(true).stream().map(Namespace::name).toList();
        return path.indexOf(first.schema()) < path.indexOf(second.schema());
    }

    /// Which parameter each argument goes to; null if some argument has no parameter, or some parameter no value.
    private static @Nullable List<Integer> places(Signature signature, List<Argument> arguments) {
        List<Parameter> parameters = signature.parameters();
        List<String> names = parameters.stream().map(Parameter::name).toList();
        List<Integer> places = new ArrayList<>();
        for (Argument argument : arguments) {
            int place = argument.name().isEmpty() ? places.size() : names.indexOf(argument.name());
            if (place < 0 || places.contains(place) || (place >= parameters.size() && !signature.variadic())) {
                return null;
            }
            places.add(place);
        }
        boolean complete = IntStream.range(0, parameters.size())
                .allMatch(i -> places.contains(i) || parameters.get(i).defaultText() != null);
        return complete ? places : null;
    }

    private <F extends Function> Match<F> match(Overloads.Candidate<F> candidate, List<DataType> actual) {
        Polymorphism polymorphism = overloads.polymorphism(candidate, actual);
        List<DataType> parameters = IntStream.range(0, actual.size())
                .mapToObj(i -> candidate.declared().get(i) == Types.ANY
                        ? actual.get(i)
                        : polymorphism.resolve(candidate.declared().get(i)))
                .toList();
        return new Match<>(
                candidate.function(),
                parameters,
                SqlType.of(polymorphism.resolve(candidate.function().signature().result())));
    }

    private Invocation invocation(Match<Function> match, List<Argument> arguments) {
        Signature signature = match.function().signature();
        List<Integer> places = Objects.requireNonNull(places(signature, arguments));
        List<Expression> values = new ArrayList<>();
        for (int place = 0; place < Math.max(signature.parameters().size(), arguments.size()); place++) {
            int argument = places.indexOf(place);
            values.add(
                    argument >= 0
                            ? coercion.implicit(
                                    arguments.get(argument).value(),
                                    match.parameters().get(argument))
                            : defaultOf(signature.parameters().get(place)));
        }
        return new Invocation(match.function(), List.copyOf(values), match.result());
    }

    private Expression defaultOf(Parameter parameter) {
        return coercion.constant(Objects.requireNonNull(parameter.defaultText()), SqlType.of(parameter.type()));
    }
}
