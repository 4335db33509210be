package rubus.catalog.function;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/// Declares a static method, of any visibility, as a SQL function.
///
/// | SQL value                              | Java parameter or result                                            |
/// |----------------------------------------|---------------------------------------------------------------------|
/// | `bool`                                 | `boolean`                                                           |
/// | integers, OIDs, dates, timestamps, ... | `long`, or `int` if it has at most 32 bits                          |
/// | `float4`, `float8`                     | `double`; a `float4` result is a `float`                            |
/// | anything held as bytes                 | [Bytes], or `String` for text                                       |
/// | `numeric`                              | [Decimal]                                                           |
/// | arrays                                 | [ArrayValue]                                                        |
/// | anything at all                        | [AnyValue]                                                          |
/// | the variadic arguments                 | `AnyValue[]`, last                                                  |
/// | as an argument                         | a class with a static method `from` that takes one of the above     |
/// | as a result                            | an [Encoded], or any other object that [JavaValues] knows           |
///
/// A constant argument is converted once for a batch, so `from` is the place to compile a pattern.
///
/// A NULL argument makes the result NULL without a call, unless its parameter is `@Nullable` (and boxed), in which case
/// the method gets null. Variadic arguments and a `@Nullable AnyValue` are never null: they say [AnyValue#isNull].
/// Returning null makes the result NULL. A result may be a slice of an argument.
///
/// Anywhere among its parameters, the method may also take the [FunctionContext] (or [TypeContext]) and the [CallSite].
/// A `void` method that takes a [BytesBuilder] gets an empty one, and what it appends is the result.
///
/// A method that returns a [Kernel] is instead called once for each call site, with that [CallSite] if it asks.
/// The kernel must give NULL for any NULL argument.
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@Repeatable(ScalarFunction.Overloads.class)
public @interface ScalarFunction {
    /// The name, in `pg_catalog` unless it has a schema in front: `gp_toolkit.example`.
    String name();

    /// The types by their names in `pg_type`, with `[]` for arrays. A parameter may have a name in front, a default in
    /// the type's text form behind, or, if it is the last, dots for one or more arguments: `"int4"`, `"text[]"`,
    /// `"fork text = main"`, `"any..."`.
    String[] arguments() default {};

    String returns();

    Volatility volatility() default Volatility.IMMUTABLE;

    /// The symbol of the operator that calls the function, if one does.
    String operator() default "";

    /// If given, the function is also the cast from its argument's type to its result's.
    CastContext[] cast() default {};

    /// Several signatures for one method.
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @interface Overloads {
        ScalarFunction[] value();
    }
}
