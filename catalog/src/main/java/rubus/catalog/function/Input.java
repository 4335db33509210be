package rubus.catalog.function;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.TypeContext;
import rubus.storage.vector.BytesBuilder;

/// What one Java parameter of a declared method is given.
sealed interface Input {
    /// The call's argument at `index`.
    ///
    /// @param converter makes the parameter's value from the carrier, if the two differ
    record Argument(
            int index,
            Carrier carrier,
            boolean boxed,
            boolean nullable,
            @Nullable Method converter) implements Input {
        /// Whether a NULL reaches the method as Java's null.
        boolean passesNull() {
            return nullable && carrier != Carrier.ANY;
        }

        boolean isPrimitive() {
            return carrier.javaType.isPrimitive() && !boxed && converter == null;
        }
    }

    /// All of the call's arguments from `first` on.
    record Rest(int first) implements Input {}

    record Context() implements Input {}

    record Site() implements Input {}

    /// The builder that takes the result.
    record Output() implements Input {}

    static List<Input> of(Method method) {
        List<Input> inputs = new ArrayList<>();
        Class<?>[] types = method.getParameterTypes();
        int arguments = 0;
        for (int i = 0; i < types.length; i++) {
            Class<?> type = types[i];
            if (type == FunctionContext.class || type == TypeContext.class) {
                inputs.add(new Context());
            } else if (type == CallSite.class) {
                inputs.add(new Site());
            } else if (type == BytesBuilder.class) {
                inputs.add(new Output());
            } else if (type == AnyValue[].class) {
                inputs.add(new Rest(arguments));
            } else {
                boolean nullable = !type.isPrimitive()
                        && method.getAnnotatedParameterTypes()[i].isAnnotationPresent(Nullable.class);
                inputs.add(argument(arguments++, type, nullable));
            }
        }
        return List.copyOf(inputs);
    }

    private static Argument argument(int index, Class<?> type, boolean nullable) {
        Carrier carrier = Carrier.of(type);
        if (carrier != null) {
            return new Argument(index, carrier, type != carrier.javaType, nullable, null);
        }
        for (Method from : type.getDeclaredMethods()) {
            if (from.getName().equals("from")
                    && Modifier.isStatic(from.getModifiers())
                    && from.getParameterCount() == 1) {
                Carrier source = Carrier.of(from.getParameterTypes()[0]);
                if (source != null) {
                    from.setAccessible(true);
                    return new Argument(index, source, false, nullable, from);
                }
            }
        }
        throw new IllegalArgumentException("no SQL value can be passed as " + type);
    }
}
