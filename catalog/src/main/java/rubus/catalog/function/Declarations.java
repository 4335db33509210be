package rubus.catalog.function;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import rubus.catalog.schema.Role;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.TypeRegistry;
import rubus.catalog.type.builtin.Types;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// Turns the annotations on a class's methods into entries of a registry.
final class Declarations {
    private static final String VARIADIC = "...";
    private static final String DEFAULT = " = ";

    private final TypeRegistry types;
    private final FunctionRegistry.Builder registry;

    Declarations(TypeRegistry types, FunctionRegistry.Builder registry) {
        this.types = types;
        this.registry = registry;
    }

    void scan(Class<?> owner) {
        for (Method method : owner.getDeclaredMethods()) {
            for (Annotation annotation : method.getDeclaredAnnotations()) {
                switch (annotation) {
                    case ScalarFunction one -> scalars(method, one);
                    case ScalarFunction.Overloads many -> scalars(method, many.value());
                    case TableFunction one -> tables(method, one);
                    case TableFunction.Overloads many -> tables(method, many.value());
                    case AggregateFunction one -> aggregates(method, one);
                    case AggregateFunction.Overloads many -> aggregates(method, many.value());
                    case IntrinsicFunction one -> intrinsic(method, one.value(), one.volatility());
                    default -> {}
                }
            }
        }
    }

    private void scalars(Method source, ScalarFunction... declarations) {
        DeclaredMethod method = new DeclaredMethod(source);
        for (ScalarFunction declared : declarations) {
            DataType result = types.declared(declared.returns());
            Signature signature = signature(declared.name(), declared.arguments(), result, declared.volatility());
            method.check(signature);
            Function.Scalar function = new Function.Scalar(
                    signature,
                    method.isStrict(),
                    declared.operator(),
                    KeyMatch.NONE,
                    isRestricted(source) ? site -> restricted(method.kernel(site), signature) : method::kernel);
            registry.add(function);
            for (CastContext context : declared.cast()) {
                registry.add(new Cast(signature.parameterType(0), result, context, function));
            }
        }
    }

    private void tables(Method source, TableFunction... declarations) {
        DeclaredMethod method = new DeclaredMethod(source);
        boolean returnsSet = TableCall.returnsSet(source.getReturnType());
        for (TableFunction declared : declarations) {
            List<Parameter> columns =
                    parameters(String.join(", ", declared.columns()).split(", ", -1));
            DataType result = columns.size() == 1 ? columns.getFirst().type() : Types.RECORD;
            Signature signature = signature(declared.name(), declared.arguments(), result, declared.volatility());
            method.check(signature);
            registry.add(new Function.SetReturning(signature, columns, returnsSet, site -> {
                TableKernel kernel = new TableCall(method, site, site.columnTypes(columns), returnsSet);
                return isRestricted(source) ? restricted(kernel, signature) : kernel;
            }));
        }
    }

    private void aggregates(Method source, AggregateFunction... declarations) {
        DeclaredMethod method = new DeclaredMethod(source);
        for (AggregateFunction declared : declarations) {
            DataType result = types.declared(declared.returns());
            Signature signature = signature(declared.name(), declared.arguments(), result, Volatility.IMMUTABLE);
            registry.add(new Function.Aggregate(
                    signature, Function.Aggregate.Form.PLAIN, declared.ordered(), (site, context) ->
                            (Accumulator) method.make(site, context)));
        }
    }

    private void intrinsic(Method source, Intrinsic intrinsic, Volatility volatility) {
        DeclaredMethod method = new DeclaredMethod(source);
        String name = intrinsic.name().toLowerCase(Locale.ROOT);
        Signature signature = signature(name, new String[] {"any" + VARIADIC}, Types.ANY, volatility);
        registry.add(intrinsic, new Function.Scalar(signature, method.isStrict(), method::kernel));
    }

    private Signature signature(String qualifiedName, String[] arguments, DataType result, Volatility volatility) {
        int dot = qualifiedName.indexOf('.');
        return new Signature(
                dot < 0 ? Signature.SYSTEM_SCHEMA : qualifiedName.substring(0, dot),
                qualifiedName.substring(dot + 1),
                parameters(arguments),
                arguments.length > 0 && arguments[arguments.length - 1].endsWith(VARIADIC),
                result,
                volatility);
    }

    private List<Parameter> parameters(String[] declarations) {
        Parameter[] parameters = new Parameter[declarations.length];
        for (int i = 0; i < parameters.length; i++) {
            String declaration = declarations[i];
            int equals = declaration.indexOf(DEFAULT);
            String head = equals < 0 ? declaration.replace(VARIADIC, "") : declaration.substring(0, equals);
            int space = head.indexOf(' ');
            parameters[i] = new Parameter(
                    head.substring(0, Math.max(space, 0)),
                    types.declared(head.substring(space + 1)),
                    equals < 0 ? null : declaration.substring(equals + DEFAULT.length()));
        }
        return List.of(parameters);
    }

    private static boolean isRestricted(Method source) {
        return source.isAnnotationPresent(SuperuserOnly.class)
                || source.getDeclaringClass().isAnnotationPresent(SuperuserOnly.class);
    }

    private static Kernel restricted(Kernel kernel, Signature function) {
        return (arguments, rows, out, context) -> {
            requireSuperuser(function, context);
            kernel.apply(arguments, rows, out, context);
        };
    }

    private static TableKernel restricted(TableKernel kernel, Signature function) {
        return (arguments, row, context) -> {
            requireSuperuser(function, context);
            return kernel.open(arguments, row, context);
        };
    }

    private static void requireSuperuser(Signature function, FunctionContext context) {
        Role role = context.catalog().role(context.roleOid());
        if (role == null || !role.superuser()) {
            throw new SqlException(
                    SqlState.INSUFFICIENT_PRIVILEGE, "permission denied for function " + function.name());
        }
    }
}
