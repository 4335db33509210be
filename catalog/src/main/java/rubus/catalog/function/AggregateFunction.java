package rubus.catalog.function;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/// Declares an aggregate, on a static method that makes a new [Accumulator] and may take the [CallSite] and
/// the [FunctionContext].
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@Repeatable(AggregateFunction.Overloads.class)
public @interface AggregateFunction {
    /// See [ScalarFunction#name].
    String name();

    /// See [ScalarFunction#arguments]. An aggregate without any is called with a star.
    String[] arguments() default {};

    String returns();

    /// Whether the result shows the order in which the rows arrived.
    boolean ordered() default false;

    /// Several signatures for one method.
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @interface Overloads {
        AggregateFunction[] value();
    }
}
