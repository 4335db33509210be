package rubus.catalog.function;

import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;

/// A function's parameter or output column.
///
/// @param name empty if it has none
/// @param defaultText the text form of the value that a caller passes if the call leaves it out
public record Parameter(
        String name, DataType type, @Nullable String defaultText) {
    public static Parameter of(DataType type) {
        return new Parameter("", type, null);
    }
}
