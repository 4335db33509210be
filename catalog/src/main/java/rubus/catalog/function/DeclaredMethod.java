package rubus.catalog.function;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Vector;

/// A static method that stands behind one or more SQL functions, and the ways of running it.
public final class DeclaredMethod {
    private final Method method;
    private final List<Input> inputs;
    /// Made on first use. Two threads may both make one, and either will do.
    private volatile @Nullable Loop loop;

    DeclaredMethod(Method method) {
        if (!Modifier.isStatic(method.getModifiers())) {
            throw new IllegalArgumentException(method + " is not static");
        }
        method.setAccessible(true);
        this.method = method;
        this.inputs = Input.of(method);
    }

    /// The methods of a class by name, for families of functions that are too regular to annotate one by one. Their
    /// parameters and results are as for a [ScalarFunction].
    public static Map<String, DeclaredMethod> allOf(Class<?> owner) {
        Map<String, DeclaredMethod> methods = new HashMap<>();
        for (Method method : owner.getDeclaredMethods()) {
            if (!Modifier.isPrivate(method.getModifiers()) && !method.isSynthetic()) {
                methods.put(method.getName(), new DeclaredMethod(method));
            }
        }
        return methods;
    }

    /// The method as a scalar function.
    public Kernel kernel(CallSite site) {
        if (method.getReturnType() == Kernel.class) {
            return (Kernel) make(site);
        }
        Loop known = loop;
        Loop shared = known != null ? known : LoopGenerator.generate(method, inputs);
        loop = shared;
        return new MethodKernel(shared, method, inputs, site);
    }

    boolean isStrict() {
        for (Input input : inputs) {
            if (input instanceof Input.Rest || (input instanceof Input.Argument argument && argument.nullable())) {
                return false;
            }
        }
        return true;
    }

    /// Fails unless the method can take the arguments of this signature.
    void check(Signature signature) {
        if (method.getReturnType() == Kernel.class) {
            return;
        }
        int declared = signature.parameters().size();
        int taken = 0;
        boolean takesRest = false;
        boolean fits = true;
        for (Input input : inputs) {
            takesRest |= input instanceof Input.Rest;
            if (input instanceof Input.Argument argument) {
                fits &= taken < declared && argument.carrier().canHold(signature.parameterType(taken));
                taken++;
            }
        }
        if (!fits || (!takesRest && (taken != declared || signature.variadic()))) {
            throw new IllegalArgumentException(method + " cannot take the arguments of " + signature);
        }
    }

    /// Calls a method that takes at most the call site.
    Object make(CallSite site) {
        return requireNonNull(inputs.isEmpty() ? Reflection.call(method, null) : Reflection.call(method, null, site));
    }

    /// Calls a method that takes at most the call site and the session.
    Object make(CallSite site, FunctionContext context) {
        return requireNonNull(call(new Vector[0], 0, context, site));
    }

    /// Calls the method for one row; null if it returns null or cannot take a NULL that is there.
    @Nullable
    Object call(Vector[] arguments, int row, FunctionContext context, CallSite site) {
        @Nullable Object[] values = new Object[inputs.size()];
        for (int i = 0; i < values.length; i++) {
            Input input = inputs.get(i);
            if (input instanceof Input.Argument argument
                    && !argument.nullable()
                    && arguments[argument.index()].isNull(row)) {
                return null;
            }
            values[i] = switch (input) {
                case Input.Argument argument -> read(argument, arguments[argument.index()], row, site);
                case Input.Rest(int first) -> Loop.readRest(arguments, first, row, site);
                case Input.Context _ -> context;
                case Input.Site _ -> site;
                case Input.Output _ -> throw new IllegalStateException(method + " has no result to build");
            };
        }
        return Reflection.call(method, null, values);
    }

    private static @Nullable Object read(Input.Argument argument, Vector values, int row, CallSite site) {
        if (argument.passesNull() && values.isNull(row)) {
            return null;
        }
        Object value = argument.carrier().read(values, row, site.argumentType(argument.index()));
        return argument.converter() == null ? value : Reflection.call(argument.converter(), null, value);
    }
}
