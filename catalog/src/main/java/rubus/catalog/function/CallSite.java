package rubus.catalog.function;

import java.util.List;
import java.util.Objects;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;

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

    /// The types of the columns of a function's rows. Among several, `anyelement` is that of the first argument.
    public List<DataType> columnTypes(List<Parameter> columns) {
        return columns.size() == 1
                ? List.of(resultType())
                : columns.stream()
                        .map(column -> column.type() == Types.ANYELEMENT
                                ? Objects.requireNonNullElse(argumentType(0).elementType(), argumentType(0))
                                : column.type())
                        .toList();
    }
}
