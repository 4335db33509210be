package rubus.catalog.function;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/// Declares a static method as a function that returns a set, or named columns, or both.
///
/// Its parameters are as for a [ScalarFunction]; a NULL for one that is not `@Nullable` gives no rows. It returns:
///
/// | Java result                        | rows                                               |
/// |------------------------------------|----------------------------------------------------|
/// | `Iterable`, `Iterator` or `Stream` | one for each element, made as they are asked for   |
/// | [BatchSource]                      | its own                                            |
/// | a Java record                      | that one, or none for null; it is not a set        |
///
/// An element is a row as [Rows] takes it: a record, or for a single column the value itself.
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@Repeatable(TableFunction.Overloads.class)
public @interface TableFunction {
    /// See [ScalarFunction#name].
    String name();

    /// See [ScalarFunction#arguments].
    String[] arguments() default {};

    /// Each a name and a type, as in `"blkno int8"`. A lone column may be just a type; it then goes by the function's
    /// name or alias. One string may list several, with commas between, so that a constant can serve two functions.
    String[] columns();

    Volatility volatility() default Volatility.VOLATILE;

    /// Several signatures for one method.
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @interface Overloads {
        TableFunction[] value();
    }
}
