package rubus.catalog.function;

import java.util.List;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;

/// The actual types of one call, with polymorphic types resolved and variadic and default arguments spelled out.
public record CallSite(List<SqlType> arguments, SqlType result) {
    public CallSite {
        arguments = List.copyOf(arguments);
    }

    public DataType argumentType(int index) {
        return arguments.get(index).type();
    }

    public DataType resultType() {
        return result.type();
    }
}
