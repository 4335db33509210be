package rubus.catalog.function;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/// Declares a static method as an [Intrinsic]. Its parameters and result are as for a [ScalarFunction].
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface IntrinsicFunction {
    Intrinsic value();

    Volatility volatility() default Volatility.IMMUTABLE;
}
