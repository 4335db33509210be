package rubus.catalog.function;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// A declared method at one call site.
record MethodKernel(Loop loop, Method method, List<Input> inputs, CallSite site) implements Kernel {
    /// From here on it pays to deal with the NULLs first, so that the loop's test for them is predictable.
    private static final int FEWEST_ROWS_TO_SIFT = 64;

    @Override
    public void apply(Vector[] arguments, Selection rows, Vector out, FunctionContext context) {
        Selection present = rows;
        for (int i = 0; rows.size() >= FEWEST_ROWS_TO_SIFT && i < inputs.size(); i++) {
            if (inputs.get(i) instanceof Input.Argument argument
                    && !argument.nullable()
                    && arguments[argument.index()].mayHaveNulls()) {
                out.copyNulls(arguments[argument.index()], rows);
                present =
                        arguments[argument.index()].presentAmong(present, present == rows ? new Selection() : present);
            }
        }
        loop.run(arguments, present, out, context, site);
    }

    @Override
    public @Nullable MethodHandle onSlots() {
        Class<?> result = method.getReturnType();
        if (!result.isPrimitive()
                || result == void.class
                || !inputs.stream()
                        .allMatch(input -> input instanceof Input.Argument argument && argument.isPrimitive())) {
            return null;
        }
        try {
            return adapted(MethodHandles.lookup(), result);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private MethodHandle adapted(MethodHandles.Lookup lookup, Class<?> result) throws ReflectiveOperationException {
        MethodHandle handle = lookup.unreflect(method);
        MethodHandle toDouble =
                lookup.findStatic(Double.class, "longBitsToDouble", MethodType.methodType(double.class, long.class));
        for (int i = 0; i < inputs.size(); i++) {
            if (handle.type().parameterType(i) == double.class) {
                handle = MethodHandles.filterArguments(handle, i, toDouble);
            }
        }
        if (result == double.class || result == float.class) {
            handle = MethodHandles.filterReturnValue(
                    handle.asType(handle.type().changeReturnType(double.class)),
                    lookup.findStatic(
                            Double.class, "doubleToRawLongBits", MethodType.methodType(long.class, double.class)));
        } else if (result == int.class && site.resultType().storedForm() == StoredForm.UNSIGNED) {
            handle = MethodHandles.filterReturnValue(
                    handle,
                    lookup.findStatic(Integer.class, "toUnsignedLong", MethodType.methodType(long.class, int.class)));
        }
        return MethodHandles.explicitCastArguments(
                handle, MethodType.methodType(long.class, Collections.nCopies(inputs.size(), long.class)));
    }
}
